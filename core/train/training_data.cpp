#include "core/train/training_data.h"

#include <algorithm>
#include <utility>

namespace lowrank {
namespace {

// Brings the rows to these units, sets `scale` to what undoes that, and returns their variance.
double convert(SparseRows& rows, Units units, Scale& scale, ThreadPool& pool) {
  if (units == Units::FromZero) return divideByLargest(rows, scale, pool);
  scale = standardize(rows, pool);
  return units == Units::Own ? restoreUnits(rows, scale) : 1;
}

}  // namespace

// Runs are short enough to balance many threads, and long enough to outweigh handing them out.
TrainingRows::TrainingRows(SparseRows rows, Index rowCost)
    : SparseRows(std::move(rows)), cuts(cutIntoRuns(*this, 8192, rowCost)) {
  for (Index row = 0; row < rowCount(); ++row) longest = std::max(longest, (*this)[row].size());
}

TrainingData::TrainingData(SparseRows rows, Kind as, Range valueRange, ThreadPool& pool,
                           Units units)
    : kind(as),
      range(valueRange),
      variance(as == Kind::Events ? 1 : convert(rows, units, scale, pool)),
      byUser(std::move(rows)),
      byItem(transpose(byUser, pool)) {}

SparseRows Features::ofRated(Index rated, ThreadPool& pool) const {
  if (groups.empty()) return {};
  SparseRows first = rows;
  first.starts.resize(rated + 1);
  return transpose(first, pool);
}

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
