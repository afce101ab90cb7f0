#pragma once

#include <string>
#include <vector>

#include "core/text/content.h"
#include "core/text/read_options.h"
#include "core/text/sample.h"

namespace lowrank {

// A sample with its title and header told apart from its data.
struct Table {
  std::string delimiter;
  Index width = 0;
  // One for each column, or empty with no header.
  std::vector<std::string> names;
  // The title and the header come before this line.
  Index firstLine = 1;
  // Rows above the header or the data that are not empty.
  std::vector<Index> titleLines;
  std::vector<SampleRow> rows;

  // What most of the column's cells are.
  Content contentOf(Index column) const;

  // Such as `column 3 ("rating")`, counted from 1 as a spreadsheet's user would.
  std::string describe(Index column) const;
};

Table findTable(Sample sample, const ReadOptions& options);

}  // namespace lowrank
