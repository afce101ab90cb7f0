#pragma once

#include <span>
#include <vector>

#include "core/base/index.h"
#include "core/base/thread_pool.h"

namespace lowrank {

struct SparseRow {
  std::span<const Index> columns;
  std::span<const float> values;

  Index size() const { return static_cast<Index>(columns.size()); }
};

// Compressed sparse rows. Within a row, columns are distinct and in no set order.
struct SparseRows {
  Index columnCount = 0;
  std::vector<Index> starts{0};
  std::vector<Index> columns;
  std::vector<float> values;

  Index rowCount() const { return static_cast<Index>(starts.size() - 1); }
  Index size() const { return starts.back(); }

  SparseRow operator[](Index row) const {
    const Index length = starts[row + 1] - starts[row];
    return {.columns = std::span(columns).subspan(starts[row], length),
            .values = std::span(values).subspan(starts[row], length)};
  }
};

// How many entries each row has.
std::vector<Index> rowCounts(const SparseRows& rows);

// The same entries by column. Each new row lists its columns in rising order.
SparseRows transpose(const SparseRows& rows, ThreadPool& pool);

// Cuts the rows into runs of about `work` entries, a row counting as `rowCost` more than it holds.
// Run `n` spans rows `result[n]` to `result[n + 1]`. The cuts do not depend on the thread count, so
// sums that are taken by run and then added in order do not either.
std::vector<Index> cutIntoRuns(const SparseRows& rows, Index work, Index rowCost);

}  // namespace lowrank
