#include "core/train/training_data.h"

#include <algorithm>
#include <utility>

namespace lowrank {

// Runs are short enough to balance many threads, and long enough to outweigh handing them out.
TrainingRows::TrainingRows(SparseRows rows)
    : SparseRows(std::move(rows)), cuts(cutIntoRuns(*this, 8192, 48)) {
  for (Index row = 0; row < rowCount(); ++row) longest = std::max(longest, (*this)[row].size());
}

TrainingData::TrainingData(SparseRows rows, Kind as, Range valueRange, ThreadPool& pool,
                           bool ownUnits)
    : kind(as),
      range(valueRange),
      scale(as == Kind::Ratings ? standardize(rows, pool) : Scale{}),
      variance(ownUnits ? restoreUnits(rows, scale) : 1),
      byUser(std::move(rows)),
      byItem(transpose(byUser, pool)) {}

Model blankModel(const TrainingData& data, Index rank) {
  Model model;
  for (const auto& [side, rows] :
       {std::pair(&model.users, &data.byUser), std::pair(&model.items, &data.byItem)}) {
    side->bias.resize(rows->rowCount());
    side->factors = zeros(rows->rowCount(), rank);
  }
  return model;
}

}  // namespace lowrank
