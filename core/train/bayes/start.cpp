#include "core/train/bayes/start.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/solve/principal_axes.h"
#include "core/solve/row_group.h"
#include "core/train/baseline.h"
#include "core/train/bayes/prior.h"

namespace lowrank::bayes {
namespace {

// Added to every residual, so that who rated what shapes the start too. People choose what they
// expect to like, and choices are less noisy than ratings.
constexpr float choiceWeight = 0.5F;

// The deviation of an item factor over the ratings. Small, so that a useless start is soon gone.
constexpr float startDeviation = 0.12F;

Matrix samplerRows(const Side& side, double mean) {
  const Index rank = side.factors.columns;
  Matrix rows = zeros(side.factors.rows, rowWidth(rank));
  for (Index row = 0; row < rows.rows; ++row) {
    std::ranges::copy(side.factors[row], rows[row].begin());
    rows[row][biasColumn(rank)] = static_cast<float>(side.bias[row] + mean);
  }
  return rows;
}

// Sets each row's factors to the sum of the opposite rows, each times its rating's residual.
void multiply(const TrainingRows& rows, Side& side, const Side& opposite, ThreadPool& pool) {
  rows.forEachRow(pool, [&](Index row, Index, Index) {
    const SparseRow ratings = rows[row];
    const float offset = choiceWeight - side.bias[row];
    const auto residual = [&](Index entry) {
      return ratings.values[entry] + offset - opposite.bias[ratings.columns[entry]];
    };
    combineRows(opposite.factors, ratings.columns, residual, side.factors[row]);
  });
}

// Gives each column the starting deviation over the ratings.
void normalize(Matrix& items, const TrainingRows& rows) {
  std::vector<float> scales(items.columns);
  for (Index item = 0; item < items.rows; ++item) {
    const auto count = static_cast<float>(rows[item].size());
    for (Index factor = 0; factor < items.columns; ++factor)
      scales[factor] += count * items[item][factor] * items[item][factor];
  }
  // An axis that floats cannot tell from nothing is not blown up.
  const float floor = 1e-8F * scales[0] + 1e-20F;
  for (float& scale : scales)
    scale = startDeviation * std::sqrt(static_cast<float>(rows.size()) / std::max(scale, floor));
  for (Index item = 0; item < items.rows; ++item) {
    for (Index factor = 0; factor < items.columns; ++factor) items[item][factor] *= scales[factor];
  }
}

}  // namespace

Start startFrom(const Model& model) {
  return {.users = samplerRows(model.users, model.mean), .items = samplerRows(model.items, 0)};
}

Start spectralStart(const TrainingData& data, Index rank, Random random, ThreadPool& pool) {
  const auto baseline = makeTrainer(data, BaselineOptions{.regularization = 5}, std::nullopt, pool);
  baseline->step();
  Model model = baseline->snapshot();
  model.users.factors = zeros(data.byUser.rowCount(), rank);
  model.items.factors = zeros(data.byItem.rowCount(), rank);
  random.fillNormal(model.items.factors.values);
  for (int round = 0; round < 2; ++round) {
    multiply(data.byUser, model.users, model.items, pool);
    multiply(data.byItem, model.items, model.users, pool);
    rotateToPrincipalAxes(model.items.factors, pool);
    normalize(model.items.factors, data.byItem);
  }
  std::ranges::fill(model.users.factors.values, 0.0F);
  return startFrom(model);
}

}  // namespace lowrank::bayes
