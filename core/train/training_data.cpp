#include "core/train/training_data.h"

#include <algorithm>
#include <utility>

namespace lowrank {

// Runs are short enough to balance many threads, and long enough to outweigh handing them out.
TrainingRows::TrainingRows(SparseRows rows)
    : SparseRows(std::move(rows)), cuts(cutIntoRuns(*this, 8192, 48)) {
  for (Index row = 0; row < rowCount(); ++row) longest = std::max(longest, (*this)[row].size());
}

TrainingData::TrainingData(SparseRows ratings, ThreadPool& pool)
    : scale(standardize(ratings, pool)),
      byUser(std::move(ratings)),
      byItem(transpose(byUser, pool)) {}

}  // namespace lowrank
