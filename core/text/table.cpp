#include "core/text/table.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "core/base/error.h"
#include "core/text/column_names.h"
#include "core/text/date.h"
#include "core/text/number.h"

namespace lowrank {
namespace {

using Rows = std::span<const SampleRow>;

constexpr std::size_t mostTitleRows = 50;

Content contentOf(std::string_view cell) {
  if (meansNothing(cell)) return Content::Blank;
  if (looksNumeric(cell)) return Content::Numbers;
  return parseDate(cell).valid() ? Content::Dates : Content::Text;
}

Content contentOf(Rows rows, Index column) {
  std::array<Index, 4> counts{};
  for (const SampleRow& row : rows) ++counts[static_cast<int>(contentOf(row[column]))];
  counts[static_cast<int>(Content::Blank)] = 0;
  return static_cast<Content>(std::ranges::max_element(counts) - counts.begin());
}

bool holdsData(const SampleRow& row) {
  return std::ranges::any_of(row.cells, [](const std::string& cell) {
    const Content content = contentOf(cell);
    return content == Content::Numbers || content == Content::Dates;
  });
}

// How many roles the row's cells name, in our words or in the caller's.
Index rolesNamed(const SampleRow& row, const ReadOptions& options) {
  ByRole<bool> named;
  for (const std::string& cell : row.cells) {
    if (const auto meaning = meaningOf(cell)) named[meaning->role] = true;
    for (const Role role : allRoles) {
      const auto& choice = options.columns[role];
      if (choice && choice->name && simplifiedName(*choice->name) == simplifiedName(cell))
        named[role] = true;
    }
  }
  return static_cast<Index>(
      std::ranges::count_if(allRoles, [&](Role role) { return named[role]; }));
}

bool asksForNames(const ReadOptions& options) {
  return std::ranges::any_of(
             allRoles,
             [&](Role role) { return options.columns[role] && options.columns[role]->name; }) ||
         std::ranges::any_of(options.ignoreColumns,
                             [](const auto& choice) { return choice.name.has_value(); });
}

// A header in unknown words is all text, with no cell that comes again below it, and has a known
// name or stands over numbers. So `a,x,five` above `a,y,3` is a bad row, not a header.
bool looksLikeHeader(const SampleRow& row, Rows below, const ReadOptions& options) {
  if (holdsData(row)) return false;
  bool overData = false;
  for (Index column = 0; column < row.cells.size(); ++column) {
    const std::string_view cell = row[column];
    if (meansNothing(cell) || std::ranges::count(options.missing, cell) > 0) continue;
    if (std::ranges::any_of(below, [&](const SampleRow& other) { return other[column] == cell; }))
      return false;
    const Content content = contentOf(below, column);
    overData = overData || content == Content::Numbers || content == Content::Dates;
  }
  return overData || rolesNamed(row, options) > 0;
}

// A header in known words, which makes whatever stands above it a title.
std::optional<std::size_t> findKnownHeader(Rows rows, Index width, const ReadOptions& options) {
  for (std::size_t index = 0; index < std::min(rows.size(), mostTitleRows); ++index) {
    const SampleRow& row = rows[index];
    if (rolesNamed(row, options) >= 2 && (!holdsData(row) || asksForNames(options))) return index;
    // Below a full row of data, a header is a second file's or a coincidence.
    if (row.filledCells() >= width && width > 2 && holdsData(row)) break;
  }
  return std::nullopt;
}

bool isTitle(const SampleRow& row, const Sample& sample) {
  if (row[0].starts_with('#') || row[0] == "sep=")
    return row.cells.size() != sample.width || !holdsData(row);
  if (sample.delimiter == " " && row.cells.size() > sample.width) return true;
  return row.filledCells() == 1 &&
         (contentOf(row[0]) == Content::Text || contentOf(row[0]) == Content::Dates);
}

}  // namespace

Content Table::contentOf(Index column) const { return lowrank::contentOf(rows, column); }

std::string Table::describe(Index column) const {
  const bool named = !names.empty() && !names[column].empty();
  return "column " + std::to_string(column + 1) + (named ? " (" + quote(names[column]) + ")" : "");
}

Table findTable(Sample sample, const ReadOptions& options) {
  const Rows rows = sample.rows;
  const auto known =
      options.header == false ? std::nullopt : findKnownHeader(rows, sample.width, options);
  std::size_t first = known.value_or(0);
  while (!known && first + 1 < rows.size() && first < mostTitleRows && isTitle(rows[first], sample))
    ++first;
  const bool header =
      options.header.value_or(known || asksForNames(options) ||
                              looksLikeHeader(rows[first], rows.subspan(first + 1), options));

  Table table;
  table.delimiter = sample.delimiter;
  for (const SampleRow& title : rows.first(first)) table.titleLines.push_back(title.line);
  table.firstLine = rows[first].line + (header ? 1 : 0);
  table.width = sample.width;
  if (header) {
    table.names = rows[first].cells;
    table.width = static_cast<Index>(table.names.size());
  }
  sample.rows.erase(sample.rows.begin(),
                    sample.rows.begin() + static_cast<std::ptrdiff_t>(first) + (header ? 1 : 0));
  table.rows = std::move(sample.rows);
  return table;
}

}  // namespace lowrank
