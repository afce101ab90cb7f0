#include "core/train/bayes/start.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/solve/orthonormalize.h"
#include "core/train/baseline.h"
#include "core/train/bayes/prior.h"

namespace lowrank::bayes {
namespace {

// Added to every residual, so that who rated what shapes the start too. People choose what they
// expect to like, and choices are less noisy than ratings.
constexpr float choiceWeight = 0.5F;

// The deviation of an item factor over the ratings. Small, so that a useless start is soon gone.
constexpr double startDeviation = 0.12;

// Sets `result` to the sum of the opposite rows, each times its rating's residual.
LOWRANK_KERNEL void multiplyRow(SparseRow row, float bias, const std::vector<float>& oppositeBias,
                                const Matrix& opposite, std::span<float> result) {
  std::ranges::fill(result, 0.0F);
  const Index final = row.size() - 1;
  for (Index first = 0; first <= final; first += lanes) {
    std::array<const float*, lanes> rows{};
    std::array<Float4, lanes> weights{};
    for (Index lane = 0; lane < lanes; ++lane) {
      const Index entry = std::min(first + lane, final);
      const Index column = row.columns[entry];
      const float weight = row.values[entry] - bias - oppositeBias[column];
      rows[lane] = opposite[column].data();
      weights[lane] = broadcast(first + lane <= final ? weight + choiceWeight : 0);
    }
    for (Index factor = 0; factor < result.size(); factor += lanes) {
      store(&result[factor],
            load(&result[factor]) +
                ((weights[0] * load(rows[0] + factor) + weights[1] * load(rows[1] + factor)) +
                 (weights[2] * load(rows[2] + factor) + weights[3] * load(rows[3] + factor))));
    }
  }
}

Matrix withBiases(const std::vector<float>& biases, Index rank) {
  Matrix rows = zeros(static_cast<Index>(biases.size()), rowWidth(rank));
  for (Index row = 0; row < rows.rows; ++row) rows[row][biasColumn(rank)] = biases[row];
  return rows;
}

Matrix leadingItemVectors(const TrainingData& data, const Model& biases, Index rank, Random random,
                          ThreadPool& pool) {
  Matrix users = zeros(data.byUser.rowCount(), padded(rank));
  Matrix items = zeros(data.byItem.rowCount(), padded(rank));
  random.fillNormal(items.values);

  const auto multiply = [&](const TrainingRows& rows, const Side& side, const Side& other,
                            const Matrix& from, Matrix& to) {
    rows.forEachRow(pool, [&](Index row, Index, Index) {
      multiplyRow(rows[row], side.bias[row], other.bias, from, to[row]);
    });
  };
  for (int round = 0; round < 2; ++round) {
    multiply(data.byUser, biases.users, biases.items, items, users);
    multiply(data.byItem, biases.items, biases.users, users, items);
    orthonormalize(items);
  }
  return items;
}

}  // namespace

Start spectralStart(const TrainingData& data, Index rank, Random random, ThreadPool& pool) {
  const auto baseline = makeTrainer(data, BaselineOptions{.regularization = 5}, pool);
  baseline->step();
  const Model biases = baseline->snapshot();
  const Matrix vectors = leadingItemVectors(data, biases, rank, random, pool);

  std::vector<double> sizes(rank);
  for (Index item = 0; item < vectors.rows; ++item) {
    const double share = static_cast<double>(data.byItem[item].size()) / data.byItem.size();
    for (Index factor = 0; factor < rank; ++factor) {
      sizes[factor] += share * vectors[item][factor] * vectors[item][factor];
    }
  }
  for (double& size : sizes) size = size > 0 ? startDeviation / std::sqrt(size) : 0;

  Start start{.users = withBiases(biases.users.bias, rank),
              .items = withBiases(biases.items.bias, rank)};
  for (Index item = 0; item < vectors.rows; ++item) {
    for (Index factor = 0; factor < rank; ++factor) {
      start.items[item][factor] = static_cast<float>(sizes[factor] * vectors[item][factor]);
    }
  }
  return start;
}

}  // namespace lowrank::bayes
