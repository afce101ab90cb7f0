#pragma once

#include <numeric>
#include <vector>

#include "core/base/thread_pool.h"
#include "core/data/sparse_rows.h"
#include "core/train/scale.h"

namespace lowrank {

// The ratings by user or by item, cut into runs of rows for the parallel loop.
struct TrainingRows : SparseRows {
  explicit TrainingRows(SparseRows rows);

  Index runCount() const { return static_cast<Index>(cuts.size() - 1); }

  // Calls `body(row, run, thread)` for every row. A run's rows are taken in order by one thread.
  template <typename Body>
  void forEachRow(ThreadPool& pool, const Body& body) const {
    pool.parallelFor(runCount(), [&](Index run, Index thread) {
      for (Index row = cuts[run]; row < cuts[run + 1]; ++row) body(row, run, thread);
    });
  }

  // The same, adding up what `body` returns, in an order that no thread count changes.
  template <typename Body>
  double sumOverRows(ThreadPool& pool, const Body& body) const {
    std::vector<double> totals(runCount());
    pool.parallelFor(runCount(), [&](Index run, Index thread) {
      double total = 0;
      for (Index row = cuts[run]; row < cuts[run + 1]; ++row) total += body(row, run, thread);
      totals[run] = total;
    });
    return std::accumulate(totals.begin(), totals.end(), 0.0);
  }

  std::vector<Index> cuts;
  Index longest = 0;
};

// What every trainer starts from. No row is empty.
struct TrainingData {
  // `as` is the kind of model to be trained. Events stay counts. Ratings are standardised or, with
  // `ownUnits`, only centred.
  TrainingData(SparseRows rows, Kind as, Range valueRange, ThreadPool& pool, bool ownUnits = false);

  Kind kind;
  Range range;
  Scale scale;
  // Of the ratings as the trainer sees them.
  double variance = 1;
  TrainingRows byUser;
  TrainingRows byItem;
};

// A model of the data's size, all zeros.
Model blankModel(const TrainingData& data, Index rank);

}  // namespace lowrank
