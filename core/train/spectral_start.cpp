#include "core/train/spectral_start.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/solve/principal_axes.h"
#include "core/solve/row_group.h"
#include "core/train/baseline.h"

namespace lowrank {
namespace {

// Added to every residual, so that who rated what shapes the start too. People choose what they
// expect to like, and choices are less noisy than ratings.
constexpr float choiceWeight = 0.5F;

// The deviation of an item factor over the ratings. Small, so that a useless start is soon gone.
constexpr float startDeviation = 0.12F;

// Sets each row's factors to the sum of the opposite rows, each times its rating's residual.
void multiply(const TrainingRows& rows, Side& side, const Side& opposite, float spread,
              ThreadPool& pool) {
  rows.forEachRow(pool, [&](Index row, Index, Index) {
    const SparseRow ratings = rows[row];
    const float offset = choiceWeight * spread - side.bias[row];
    const auto residual = [&](Index entry) {
      return ratings.values[entry] + offset - opposite.bias[ratings.columns[entry]];
    };
    combineRows(opposite.factors, ratings.columns, residual, side.factors[row]);
  });
}

// Gives each column the starting deviation over the ratings.
void normalize(Matrix& items, const TrainingRows& rows, float deviation) {
  std::vector<float> scales(items.columns);
  for (Index item = 0; item < items.rows; ++item) {
    const auto count = static_cast<float>(rows[item].size());
    for (Index factor = 0; factor < items.columns; ++factor)
      scales[factor] += count * items[item][factor] * items[item][factor];
  }
  // An axis that floats cannot tell from nothing is not blown up.
  const float floor = 1e-8F * scales[0] + 1e-20F;
  for (float& scale : scales)
    scale = deviation * std::sqrt(static_cast<float>(rows.size()) / std::max(scale, floor));
  for (Index item = 0; item < items.rows; ++item) {
    for (Index factor = 0; factor < items.columns; ++factor) items[item][factor] *= scales[factor];
  }
}

}  // namespace

Model spectralStart(const TrainingData& data, Index rank, Random random, ThreadPool& pool) {
  const auto baseline = makeTrainer(
      data, BaselineOptions{.userRegularization = 5, .itemRegularization = 5}, std::nullopt, pool);
  baseline->step();
  Model model = baseline->snapshot();
  model.users.factors = zeros(data.byUser.rowCount(), rank);
  model.items.factors = zeros(data.byItem.rowCount(), rank);
  const auto spread = static_cast<float>(std::sqrt(data.variance));
  random.fillNormal(model.items.factors.values);
  for (int round = 0; round < 2; ++round) {
    multiply(data.byUser, model.users, model.items, spread, pool);
    multiply(data.byItem, model.items, model.users, spread, pool);
    rotateToPrincipalAxes(model.items.factors, pool);
    normalize(model.items.factors, data.byItem, startDeviation * std::sqrt(spread));
  }
  std::ranges::fill(model.users.factors.values, 0.0F);
  return model;
}

void seedNewRows(Matrix& factors, Random random) {
  const float typical =
      lengthOf(factors.values) / std::sqrt(static_cast<float>(factors.values.size()));
  for (Index row = 0; row < factors.rows; ++row) {
    if (lengthOf(factors[row]) > 0) continue;
    for (float& value : factors[row]) value = 0.1F * typical * random.normal();
  }
}

}  // namespace lowrank
