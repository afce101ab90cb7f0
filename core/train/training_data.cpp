#include "core/train/training_data.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/simd.h"

namespace lowrank {
namespace {

LOWRANK_KERNEL double sumOf(SparseRow row) {
  return std::accumulate(row.values.begin(), row.values.end(), 0.0);
}

LOWRANK_KERNEL double squaresAbout(double center, SparseRow row) {
  double total = 0;
  for (const float value : row.values) total += (value - center) * (value - center);
  return total;
}

template <typename Term>
double meanOf(const TrainingRows& rows, ThreadPool& pool, const Term& term) {
  return rows.sumOverRows(pool, [&](Index row, Index, Index) { return term(rows[row]); }) /
         rows.size();
}

}  // namespace

// Runs are short enough to balance many threads, and long enough to outweigh handing them out.
TrainingRows::TrainingRows(SparseRows rows)
    : SparseRows(std::move(rows)), cuts(cutIntoRuns(*this, 8192, 48)) {
  for (Index row = 0; row < rowCount(); ++row) longest = std::max(longest, (*this)[row].size());
}

TrainingData::TrainingData(SparseRows ratings, Range ratingRange, ThreadPool& pool)
    : byUser(std::move(ratings)),
      byItem(transpose(byUser, pool)),
      range(ratingRange),
      mean(static_cast<float>(meanOf(byUser, pool, sumOf))) {
  const double spread =
      std::sqrt(meanOf(byUser, pool, [&](SparseRow row) { return squaresAbout(mean, row); }));
  if (spread > 1 / largestValue) deviation = spread;
}

}  // namespace lowrank
