#include "core/data/sparse_rows.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace lowrank {

std::vector<Index> rowCounts(const SparseRows& rows) {
  std::vector<Index> counts(rows.rowCount());
  for (Index row = 0; row < rows.rowCount(); ++row) counts[row] = rows[row].size();
  return counts;
}

SparseRows transpose(const SparseRows& rows, ThreadPool& pool) {
  // Each run of rows counts its own entries a column, which tells it where to write them. Runs are
  // few enough that these counts never outweigh the entries.
  const Index wanted = std::clamp<Index>(rows.size() / (rows.columnCount + 1), 1, pool.capacity());
  const std::vector<Index> cuts = cutIntoRuns(rows, rows.size() / wanted + 1, 0);
  const auto runs = static_cast<Index>(cuts.size() - 1);
  std::vector<std::vector<Index>> places(runs, std::vector<Index>(rows.columnCount));
  pool.parallelFor(runs, [&](Index run, Index) {
    const Index end = rows.starts[cuts[run + 1]];
    for (Index entry = rows.starts[cuts[run]]; entry < end; ++entry) {
      ++places[run][rows.columns[entry]];
    }
  });

  SparseRows result{.columnCount = rows.rowCount(),
                    .starts = std::vector<Index>(rows.columnCount + 1),
                    .columns = std::vector<Index>(rows.size()),
                    .values = std::vector<float>(rows.size())};
  Index filled = 0;
  for (Index column = 0; column < rows.columnCount; ++column) {
    for (auto& place : places) filled += std::exchange(place[column], filled);
    result.starts[column + 1] = filled;
  }

  pool.parallelFor(runs, [&](Index run, Index) {
    for (Index row = cuts[run]; row < cuts[run + 1]; ++row) {
      const SparseRow entries = rows[row];
      for (Index entry = 0; entry < entries.size(); ++entry) {
        const Index place = places[run][entries.columns[entry]]++;
        result.columns[place] = row;
        result.values[place] = entries.values[entry];
      }
    }
  });
  return result;
}

std::vector<Index> cutIntoRuns(const SparseRows& rows, Index work, Index rowCost) {
  std::vector<Index> cuts{0};
  std::uint64_t gathered = 0;
  for (Index row = 0; row < rows.rowCount(); ++row) {
    gathered += rows[row].size() + rowCost;
    if (gathered >= work || row + 1 == rows.rowCount()) {
      cuts.push_back(row + 1);
      gathered = 0;
    }
  }
  return cuts;
}

}  // namespace lowrank
