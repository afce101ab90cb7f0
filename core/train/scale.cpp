#include "core/train/scale.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "core/base/simd.h"

namespace lowrank {
namespace {

constexpr std::size_t blockSize = 16384;

// Calls `body(block)` for the values in blocks, and gives the results in order.
template <typename Body>
auto mapBlocks(std::span<float> values, ThreadPool& pool, const Body& body) {
  std::vector<decltype(body(values))> results((values.size() + blockSize - 1) / blockSize);
  pool.parallelFor(static_cast<Index>(results.size()), [&](Index block, Index) {
    const auto rest = values.subspan(block * blockSize);
    results[block] = body(rest.first(std::min(blockSize, rest.size())));
  });
  return results;
}

LOWRANK_KERNEL Range rangeOf(std::span<float> values) {
  float low = values[0];
  float high = low;
  for (const float value : values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  return {.low = low, .high = high};
}

// Counts in the sixth significant digit of the largest value. A float that stands for a short
// decimal, as 8.78999996 does for 8.79, becomes a whole count, which takes its rounding away.
struct Steps {
  double perUnit;

  double operator()(double value) const {
    const double exact = value * perUnit;
    const double whole = std::nearbyint(exact);
    return std::abs(whole - exact) <= 0x1p-24 * std::abs(exact) ? whole : exact;
  }
};

struct Sums {
  double values = 0;
  double squares = 0;
};

Sums sumsOf(std::span<const float> values) {
  return {.values = std::accumulate(values.begin(), values.end(), 0.0),
          .squares = dot(values, values)};
}

LOWRANK_KERNEL Sums toFractions(std::span<float> values, Steps steps, double low, double width) {
  // Apart from the sums, so that it vectorises.
  for (float& value : values) value = static_cast<float>((steps(value) - low) / width);
  return sumsOf(values);
}

LOWRANK_KERNEL Sums divide(std::span<float> values, double divisor) {
  for (float& value : values) value = static_cast<float>(value / divisor);
  return sumsOf(values);
}

Range rangeOfAll(SparseRows& rows, ThreadPool& pool) {
  Range range{.low = rows.values[0], .high = rows.values[0]};
  for (const auto [low, high] : mapBlocks(rows.values, pool, rangeOf)) {
    range = {.low = std::min(range.low, low), .high = std::max(range.high, high)};
  }
  return range;
}

// The mean and deviation of the values, once `change(block)` has been through them.
template <typename Change>
Scale scaleAfter(SparseRows& rows, ThreadPool& pool, const Change& change) {
  Sums sums;
  for (const Sums block : mapBlocks(rows.values, pool, change)) {
    sums.values += block.values;
    sums.squares += block.squares;
  }
  const double mean = sums.values / rows.size();
  return {.mean = mean,
          .deviation = std::sqrt(std::max(0.0, sums.squares / rows.size() - mean * mean))};
}

LOWRANK_KERNEL int shiftAndStretch(std::span<float> values, float center, float factor) {
  for (float& value : values) value = (value - center) * factor;
  return 0;
}

void multiply(std::span<float> values, double factor) {
  for (float& value : values) value *= static_cast<float>(factor);
}

void rescale(Uncertainty& uncertainty, double deviation) {
  uncertainty.noise *= static_cast<float>(deviation * deviation);
  for (std::vector<float>* spread : {&uncertainty.userSpread, &uncertainty.itemSpread}) {
    multiply(*spread, deviation);
    if (!spread->empty()) spread->back() *= static_cast<float>(deviation);
  }
}

}  // namespace

Scale standardize(SparseRows& rows, ThreadPool& pool) {
  const Range range = rangeOfAll(rows, pool);
  if (range.low == range.high) {
    std::ranges::fill(rows.values, 0.0F);
    return {.mean = range.low, .deviation = 0};
  }

  const double largest = std::max(-range.low, range.high);
  const Steps steps{std::pow(10.0, 5 - std::floor(std::log10(largest)))};
  const double low = steps(range.low);
  const double width = steps(range.high) - low;
  const auto [center, spread] = scaleAfter(
      rows, pool, [&](std::span<float> values) { return toFractions(values, steps, low, width); });
  mapBlocks(rows.values, pool, [&](std::span<float> values) {
    return shiftAndStretch(values, static_cast<float>(center), static_cast<float>(1 / spread));
  });
  return {.mean = (low + center * width) / steps.perUnit,
          .deviation = spread * width / steps.perUnit};
}

double restoreUnits(SparseRows& rows, Scale& scale) {
  const double deviation = std::exchange(scale.deviation, 1);
  multiply(rows.values, deviation);
  return deviation * deviation;
}

double divideByLargest(SparseRows& rows, Scale& scale, ThreadPool& pool) {
  const auto [low, high] = rangeOfAll(rows, pool);
  const double largest = low == 0 && high == 0 ? 1 : std::max(-low, high);
  scale = {.mean = 0, .deviation = largest};
  const double deviation = scaleAfter(rows, pool, [&](std::span<float> values) {
                             return divide(values, largest);
                           }).deviation;
  return deviation * deviation;
}

void rescale(Model& model, Scale scale) {
  // Each side's factors take the square root.
  const double root = std::sqrt(scale.deviation);
  model.mean = scale.mean + scale.deviation * model.mean;
  for (Side* side : {&model.users, &model.items}) {
    multiply(side->bias, scale.deviation);
    multiply(side->factors.values, root);
    multiply(side->variance.values, scale.deviation);
    multiply(side->biasVariance, scale.deviation * scale.deviation);
  }
  rescale(model.uncertainty, scale.deviation);
  // Ratings that are all the same still differ in who chose what.
  if (scale.deviation > 0) model.choice.reach *= static_cast<float>(scale.deviation);
  for (Index habit = 0; habit < model.choice.pull.rows; ++habit) {
    multiply(model.choice.pull[habit], scale.deviation);
    multiply(model.choice.pull[habit].first(model.rank()), root);
  }

  // A divergence grows with the scale, and a squared error with its square.
  const bool divergence = model.foldIn.fit == RowFit::Divergence;
  multiply(model.foldIn.slope, divergence ? root : root * scale.deviation);
  for (Index row = 0; row < model.foldIn.penalty.rows && !divergence; ++row) {
    multiply(model.foldIn.penalty[row].first(model.rank()), root);
    if (row < model.rank()) multiply(model.foldIn.penalty[row], root);
  }
}

}  // namespace lowrank
