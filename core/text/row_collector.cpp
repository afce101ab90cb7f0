#include "core/text/row_collector.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/error.h"
#include "core/text/column_names.h"
#include "core/text/kind.h"
#include "core/text/letters.h"
#include "core/text/tokenizer.h"

namespace lowrank {
namespace {

constexpr Index mostRows = 200'000'000;

Index indexOrNone(const std::optional<Column>& column) { return column ? column->index : noIndex; }

bool allBlank(RowCollector::Cells cells) {
  return std::ranges::all_of(cells, &std::string_view::empty);
}

bool spansRows(std::string_view cell, std::string_view delimiter) {
  if (countLineBreaks(cell) == 0) return false;
  return (delimiter == " " ? cell.find_first_of(" \t") : cell.find(delimiter)) !=
         std::string_view::npos;
}

// As floats, since 0.8 from a Float32Array is a little more than the double 0.8.
bool isWithin(float value, const Range& range) {
  return value >= static_cast<float>(range.low) && value <= static_cast<float>(range.high);
}

// The mark that the sample shows, if it shows just one.
DecimalMark detectMark(const Table& table, const Column& column) {
  bool points = false;
  bool commas = false;
  for (const SampleRow& row : table.rows) {
    const DecimalMark shown = markShownBy(row[column.index]);
    points = points || shown == DecimalMark::Point;
    commas = commas || shown == DecimalMark::Comma;
  }
  if (points != commas) return points ? DecimalMark::Point : DecimalMark::Comma;
  // Semicolons come from countries that write 1.200 for 1200, and counts seldom have decimals.
  const auto meaning = meaningOf(column.name.value_or(""));
  const bool counts = meaning && meaning->kind == Kind::Events && table.delimiter != ",";
  return commas || counts || table.delimiter == ";" ? DecimalMark::Unknown
                                                    : DecimalMark::LikelyPoint;
}

}  // namespace

RowCollector::RowCollector(Table table, ReadOptions options, TextCheck isText)
    : table_(std::move(table)),
      options_(std::move(options)),
      isText_(std::move(isText)),
      times_(options_.dateOrder) {
  report_.delimiter = table_.delimiter;
  report_.header = !table_.names.empty();
  report_.columns = assignColumns(table_, options_);
  for (const Index line : table_.titleLines) report_.title.add(line);
  users_.column = indexOrNone(report_.columns.user);
  items_.column = indexOrNone(report_.columns.item);
  valueColumn_ = indexOrNone(report_.columns.value);
  timeColumn_ = indexOrNone(report_.columns.time);
  for (const Role role : allRoles) {
    if (const auto& column = report_.columns[role])
      fewestCells_ = std::max(fewestCells_, column->index + 1);
  }
  if (const auto& value = report_.columns.value;
      value && options_.decimal == DecimalMark::Unknown) {
    options_.decimal = detectMark(table_, *value);
  }
  for (const std::string& text : options_.missing) {
    if (const auto value = parseNumber(text, DecimalMark::Point))
      missingValues_.push_back(static_cast<float>(*value));
  }
}

void RowCollector::add(Cells cells, Index line) {
  if (line < table_.firstLine || (allBlank(cells) && !options_.fromObjects)) return;
  if (++report_.rows > mostRows) {
    throw Error(ErrorCode::LimitExceeded,
                "There are more than 200 million rows, which is the limit. Train on a sample of "
                "the users.");
  }
  if (!fits(cells)) {
    reject(cells, line,
           "it has " + std::to_string(cells.size()) + (cells.size() == 1 ? " cell" : " cells") +
               ", and the table has " + std::to_string(table_.width) + " columns");
    return;
  }
  if (cells[users_.column].empty() || cells[items_.column].empty()) {
    report_.blankId.add(placeOf(line));
    return;
  }
  if (repeatsHeader(cells)) {
    report_.repeatedHeader.add(line);
    return;
  }
  const auto value = valueColumn_ == noIndex ? 1 : readValue(cells, line);
  if (!value) return;
  if (timeColumn_ != noIndex && !times_.add(cells[timeColumn_], line)) {
    reject(cells, line,
           describeCell(cells, timeColumn_) +
               ", which is not a time, or not in the order of the dates above",
           "Fix it, read no times with `columns: { time: null }`");
    return;
  }
  rows_.users.push_back(indexOf(users_, cells, line));
  rows_.items.push_back(indexOf(items_, cells, line));
  rows_.values.push_back(*value);
}

inline bool RowCollector::fits(Cells cells) const {
  return cells.size() > table_.width ? allBlank(cells.subspan(table_.width))
                                     : cells.size() >= fewestCells_;
}

// Files that were joined repeat their header. With no value or time, nothing else would catch it.
inline bool RowCollector::repeatsHeader(Cells cells) const {
  return report_.header && !options_.fromObjects &&
         cells[users_.column] == table_.names[users_.column] &&
         cells[items_.column] == table_.names[items_.column] &&
         // Below the header `0,1,2`, user 0 may well rate item 1.
         (!looksNumeric(cells[users_.column]) || std::ranges::equal(cells, table_.names));
}

inline std::optional<float> RowCollector::readValue(Cells cells, Index line) {
  const std::string_view text = cells[valueColumn_];
  const auto number = parseNumber(text, options_.decimal);
  const bool usable = number && std::abs(*number) <= largestValue;
  const float value = usable ? static_cast<float>(*number) : 0;
  if (usable ? std::ranges::count(missingValues_, value) > 0
             : meansNothing(text) || std::ranges::count(options_.missing, text) > 0) {
    report_.unrated.add(placeOf(line));
    return std::nullopt;
  }
  const std::optional<Range>& range = options_.range;
  if (usable && (!range || isWithin(value, *range))) return value;

  const std::string cell = describeCell(cells, valueColumn_);
  if (!number && looksNumeric(text)) {
    throw Error(ErrorCode::AmbiguousInput, describePlace(line) + ": " + cell +
                                               ", whose mark could be for decimals or thousands. "
                                               "Pass `decimal: ','` or `decimal: '.'`.");
  }
  if (usable && range) {
    reject(cells, line,
           cell + ", which is outside the range " + decimal(range->low) + " to " +
               decimal(range->high));
  } else if (number && std::isfinite(*number)) {
    reject(cells, line, cell + ", which is past the limit of 1e15");
  } else {
    reject(cells, line,
           cell + (number ? ", which is not a finite number" : ", which is not a number"),
           "Fix it, list it under `missing` if it means unrated");
  }
  return std::nullopt;
}

inline Index RowCollector::indexOf(IdColumn& column, Cells cells, Index line) {
  const std::string_view id = cells[column.column];
  if (&column == &users_ && id == column.previous) return column.previousIndex;
  const Index known = column.ids.size();
  const Index index = column.ids.add(id);
  if (index == known) checkId(cells, column.column, line);
  if (&column == &users_) {
    column.previous = id;
    column.previousIndex = index;
  }
  return index;
}

void RowCollector::checkId(Cells cells, Index column, Index line) const {
  const std::string_view id = cells[column];
  const auto refuse = [&](ErrorCode code, const char* problem) {
    throw Error(code, describePlace(line) + ": " + describeCell(cells, column) + problem);
  };
  if (id.find('\0') != std::string_view::npos ||
      (!std::ranges::all_of(id, isAscii) && !isText_(id))) {
    refuse(ErrorCode::NotText,
           ", which is not UTF-8 text. Save the file as UTF-8, or name its encoding, as in "
           "`encoding: 'windows-1252'`.");
  }
  // Never skipped as one bad row, since it stands for several.
  if (!options_.fromObjects && spansRows(id, table_.delimiter)) {
    refuse(ErrorCode::BadRow,
           ", which runs on into the rows below. Remove the quote that opens it, or close it.");
  }
}

Index RowCollector::placeOf(Index line) const { return options_.fromObjects ? report_.rows : line; }

std::string RowCollector::describePlace(Index line) const {
  return (options_.fromObjects ? "Row " : "Line ") + std::to_string(placeOf(line));
}

std::string RowCollector::describeCell(Cells cells, Index column) const {
  return (options_.fromObjects ? "the " + table_.names[column] : table_.describe(column)) +
         " holds " + quote(cells[column]);
}

void RowCollector::reject(Cells cells, Index line, const std::string& problem, std::string remedy) {
  if (options_.skipBadRows) {
    report_.bad.add(placeOf(line));
    return;
  }
  std::string message = describePlace(line) + ": " + problem + ". " + std::move(remedy) +
                        ", or skip such rows with `onBadRow: 'skip'`.";
  if (!report_.header && report_.rows == 1) message += " If it is a header, pass `header: true`.";
  if (!options_.fromObjects) {
    message += " If these roles are wrong, pass `columns`:";
    for (const Role role : allRoles) {
      const auto& column = report_.columns[role];
      if (!column) continue;
      message += (role == Role::User ? " the " : ", the ") + nameOf(role) + " is " +
                 table_.describe(column->index);
      if (column->index < cells.size()) message += " with " + quote(cells[column->index]);
    }
    message += '.';
  }
  throw Error(ErrorCode::BadRow, message);
}

void RowCollector::refuseEmpty() const {
  throw Error(ErrorCode::EmptyInput,
              "None of the " + std::to_string(report_.rows) +
                  " rows is left: " + std::to_string(report_.blankId.count) +
                  " lack a user or an item, " + std::to_string(report_.unrated.count) +
                  " have no value, " + std::to_string(report_.bad.count) + " are bad, and " +
                  std::to_string(report_.cancelled) +
                  " pairs of events come to 0 or less. Check the data, `columns` and `kind`.");
}

ReadResult RowCollector::finish() && {
  if (rows_.size() == 0) refuseEmpty();
  rows_.times = std::move(times_).finish();
  Ratings ratings = groupByUser(std::move(rows_), users_.ids.toList(), items_.ids.toList());
  auto [kind, reason] = chooseKind(options_.kind, report_.columns.value, ratings.byUser.values);
  ratings.kind = kind;
  report_.kindReason = std::move(reason);

  const MergeCounts counts = mergeDuplicates(
      ratings,
      options_.duplicates.value_or(kind == Kind::Events ? Duplicates::Sum : Duplicates::Latest));
  report_.merged = counts.merged;
  report_.cancelled = counts.cancelled;
  if (ratings.byUser.size() == 0) refuseEmpty();

  const auto [low, high] = std::ranges::minmax(ratings.byUser.values);
  ratings.range = options_.range.value_or(Range{.low = low, .high = high});
  return {.ratings = std::move(ratings), .report = std::move(report_)};
}

}  // namespace lowrank
