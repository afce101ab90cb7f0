#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/simd.h"
#include "core/text/id_column.h"
#include "core/text/value_parser.h"

namespace lowrank {

// What `PlainScanner` found in a run of lines, one entry for each.
struct PlainRows {
  // In place of a user: the line needs the full rules.
  static constexpr Index unusual = noIndex - 1;
  // In place of a user: the id is not yet known, and is that of the line before.
  static constexpr Index repeated = noIndex - 2;

  explicit PlainRows(Index most);

  // Gives `repeated` lines their user, from `row` up to the next line that needs more, which it
  // returns.
  Index fillInRepeats(Index row) {
    Index* const user = users.data();
    const Index* const item = items.data();
    Index before = row > 0 ? user[row - 1] : noIndex;
    for (const Index end = size; row < end && user[row] < unusual && item[row] != noIndex; ++row)
      user[row] = before = user[row] == repeated ? before : user[row];
    return row;
  }

  Index size = 0;
  // Where each line starts, and after them where the last ends.
  std::vector<Index> starts;
  // `noIndex` for an id that is not yet known, whose text is then in `userIds` or `itemIds`.
  std::vector<Index> users;
  std::vector<Index> items;
  std::vector<float> values;
  std::vector<double> times;
  std::vector<std::string_view> userIds;
  std::vector<std::string_view> itemIds;
};

// Reads the lines that nearly all of a large file is made of: the right number of cells, no
// padding, plain numbers. It changes nothing but its output, so threads can share the lines. It
// must agree with `Tokenizer` and `RowCollector` on each line that it takes, and may leave them
// any.
struct PlainScanner {
  std::string delimiter;
  Index width = 0;
  ByRole<Index> places;
  // The name of the users' column, which may come again.
  std::string userName;
  const IdColumn* users = nullptr;
  const IdColumn* items = nullptr;
  const ValueParser* values = nullptr;

  // Takes the lines that start from `start` and before `end`, or as many as fit.
  LOWRANK_KERNEL void scan(std::string_view text, std::size_t start, std::size_t end,
                           PlainRows& rows) const;
};

}  // namespace lowrank
