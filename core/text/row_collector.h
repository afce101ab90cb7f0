#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/simd.h"
#include "core/data/id_map.h"
#include "core/data/rating_rows.h"
#include "core/text/read_options.h"
#include "core/text/read_report.h"
#include "core/text/table.h"
#include "core/text/time_column.h"

namespace lowrank {

struct ReadResult {
  Ratings ratings;
  ReadReport report;
};

// Turns the rows of a table into ratings, and accounts for each row that it leaves out.
class RowCollector {
 public:
  using Cells = std::span<const std::string_view>;

  RowCollector(Table table, ReadOptions options, TextCheck isText);

  LOWRANK_KERNEL void add(Cells cells, Index line);

  ReadResult finish() &&;

 private:
  // Numbers the ids of one column.
  struct IdColumn {
    Index column = 0;
    IdMap ids;
    // Files are mostly sorted by user, which saves a look-up for most rows.
    std::string previous;
    Index previousIndex = 0;
  };

  bool fits(Cells cells) const;
  bool repeatsHeader(Cells cells) const;
  std::optional<float> readValue(Cells cells, Index line);
  Index indexOf(IdColumn& column, Cells cells, Index line);
  void checkId(Cells cells, Index column, Index line) const;
  Index placeOf(Index line) const;
  std::string describePlace(Index line) const;
  // Counts the row, or throws.
  void reject(Cells cells, Index line, const std::string& problem, std::string remedy = "Fix it");
  std::string describeCell(Cells cells, Index column) const;
  [[noreturn]] void refuseEmpty() const;

  Table table_;
  ReadOptions options_;
  TextCheck isText_;
  ReadReport report_;
  IdColumn users_;
  IdColumn items_;
  Index valueColumn_;
  Index timeColumn_;
  // A row may lack cells at its end that have no role.
  Index fewestCells_ = 0;
  std::vector<float> missingValues_;
  RatingRows rows_;
  TimeColumn times_;
};

}  // namespace lowrank
