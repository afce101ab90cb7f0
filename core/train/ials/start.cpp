#include "core/train/ials/start.h"

#include <cmath>
#include <vector>

#include "core/solve/principal_axes.h"
#include "core/solve/row_group.h"

namespace lowrank::ials {
namespace {

void multiply(const TrainingRows& rows, const Matrix& from, Matrix& to, ThreadPool& pool) {
  rows.forEachRow(pool, [&](Index row, Index, Index) {
    // Damped, so that the heaviest rows do not take every axis.
    const float weight = std::pow(static_cast<float>(rows[row].size() + 1), -0.3F);
    combineRows(from, rows[row].columns, [weight](Index) { return weight; }, to[row]);
  });
}

}  // namespace

Matrix startingUsers(const TrainingData& data, Index rank, float squaredLength, Random random,
                     ThreadPool& pool) {
  Matrix users = zeros(data.byUser.rowCount(), rank);
  Matrix items = zeros(data.byItem.rowCount(), rank);
  data.byUser.forEachRow(pool,
                         [&](Index row, Index, Index) { random.fork(row).fillNormal(users[row]); });
  multiply(data.byItem, users, items, pool);
  multiply(data.byUser, items, users, pool);

  std::vector<float> scales = rotateToPrincipalAxes(users, pool);
  // An axis that floats cannot tell from nothing is not blown up.
  const float floor = 1e-6F * scales[0] + 1e-20F;
  for (float& scale : scales) scale = std::sqrt(squaredLength / std::max(scale, floor));
  data.byUser.forEachRow(pool, [&](Index row, Index, Index) {
    for (Index factor = 0; factor < rank; ++factor) users[row][factor] *= scales[factor];
  });
  return users;
}

}  // namespace lowrank::ials
