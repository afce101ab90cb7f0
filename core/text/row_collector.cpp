#include "core/text/row_collector.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/text/column_names.h"
#include "core/text/date.h"
#include "core/text/letters.h"

namespace lowrank {
namespace {

// A thread takes the lines that start in one such share of the text at a time.
constexpr std::size_t shareBytes = std::size_t{32} << 10U;
constexpr std::size_t mostShares = 32;
constexpr Index mostShareRows = shareBytes / 7;

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

// What databases, R, pandas and spreadsheets write for a guest or a failed look-up. Among names,
// `NA` and `nan` may be real.
bool isNoId(std::string_view id, const Table& table, Index column, Origin origin) {
  if (id.empty()) return true;
  if (id.size() > 4 || isDigit(id[0]) || holdsRecords(origin)) return false;
  if (id == "NULL" || id == "\\N" || id == "#N/A") return true;
  const auto numbered = [&](const SampleRow& row) {
    return !row[column].empty() && std::ranges::all_of(row[column], isDigit);
  };
  return isAmong(lowered(id), " na n/a nan null none ") &&
         std::ranges::any_of(
             SampleRows(table.rows).first(std::min<std::size_t>(table.rows.size(), 20)), numbered);
}

// In a file with no quoting, a review that starts with a quote swallows the rows up to the next
// one.
void checkSwallowed(Cells cells, const Table& table, Index valueColumn, Index line) {
  for (Index column = 2; column < cells.size(); ++column) {
    const std::size_t lineEnd = cells[column].find('\n');
    if (lineEnd == std::string_view::npos) continue;
    Tokenizer inner(table.delimiter, Origin::Text, Quotes::Plain);
    inner.feed(cells[column].substr(lineEnd + 1), true);
    if (!inner.next() ||
        (inner.cells().size() != table.width && inner.cells().size() != column + 1))
      continue;
    const bool hasValue =
        valueColumn < inner.cells().size() && looksNumeric(inner.cells()[valueColumn]);
    if (table.delimiter != "\t" && !hasValue) continue;
    throw Error(
        ErrorCode::BadRow,
        describePlace(Origin::Text, line) + ": " + table.describe(column) +
            " opens a quote that runs on over the rows below. Remove that quote, or the column.");
  }
}

[[gnu::cold]] const char* explainTime(std::string_view text) {
  const std::string_view start = text.substr(0, text.rfind(' '));
  const bool zoned = start.find(':') != std::string_view::npos && !parseDate(text).valid() &&
                     parseDate(start).valid();
  return zoned ? ", whose zone is not known and must be an offset such as -08:00"
               : ", which is not a time, or not in the order of the dates above";
}

[[gnu::cold]] void checkItemLists(const Table& table, Index column) {
  if (table.names.empty() || !isAmong(simplifiedName(table.names[column]), " items products "))
    return;
  const auto lists = std::ranges::count_if(table.rows, [&](const SampleRow& row) {
    return row[column].find_first_of(",;|") != std::string_view::npos;
  });
  if (3 * lists <= std::ssize(table.rows)) return;
  throw Error(ErrorCode::BadColumns, "The cells of " + table.describe(column) +
                                         " hold lists. Give each item a cell or a row of its own. "
                                         "If each cell is one item, pass `columns: { item: " +
                                         std::to_string(column) + " }`.");
}

}  // namespace

[[gnu::cold]] RowCollector::RowCollector(Table table, const ReadOptions& given,
                                         const TextCheck& isText)
    : Collector(Layout::Rows, table, given, isText),
      table_(std::move(table)),
      values_(options, options.decimal),
      times_(options.dateOrder, options.origin) {
  report.columns = assignColumns(table_, options);
  for (const Role role : allRoles) {
    const auto& column = report.columns[role];
    places_[role] = column ? column->index : noIndex;
    if (column) fewestCells_ = std::max(fewestCells_, column->index + 1);
  }
  if (!options.columns.item) checkItemLists(table_, places_.item);
  if (const auto& value = report.columns.value) {
    const auto meaning = meaningOf(value->name.value_or(""));
    values_ = ValueParser(
        options, chooseMark(options, table_.delimiter, table_.rows, std::span(&value->index, 1),
                            meaning && meaning->kind == Kind::Events));
  }
}

inline bool RowCollector::fits(Cells cells) const {
  return cells.size() > table_.width ? allBlank(cells.subspan(table_.width))
                                     : cells.size() >= fewestCells_;
}

// Files that were joined repeat their header. With no value or time, nothing else would catch it.
inline bool RowCollector::repeatsHeader(Cells cells) const {
  return report.header && cells[places_.user][0] == table_.names[places_.user][0] &&
         !holdsRecords(options.origin) && cells[places_.user] == table_.names[places_.user] &&
         cells[places_.item] == table_.names[places_.item] &&
         // Below the header `0,1,2`, user 0 may well rate item 1.
         (!looksNumeric(cells[places_.user]) || std::ranges::equal(cells, table_.names));
}

void RowCollector::add(Cells cells, Index line) {
  if (!countRow(cells, line)) return;
  if (!fits(cells)) {
    rejectRow(cells, line, {.cause = describeWidth(cells, table_.width)});
    return;
  }
  if (options.origin == Origin::Text) {
    checkSwallowed(cells, table_, places_.value, line);
    if (report.header && cells[0].starts_with(byteOrderMark) &&
        cells[0].find(table_.names[0]) != std::string_view::npos) {
      report.repeatedHeader.add(line);
      return;
    }
  }
  if (isNoId(cells[places_.user], table_, places_.user, options.origin) ||
      isNoId(cells[places_.item], table_, places_.item, options.origin)) {
    report.blankId.add(line);
    return;
  }
  if (repeatsHeader(cells)) {
    report.repeatedHeader.add(line);
    return;
  }
  float value = 1;
  if (places_.value != noIndex) {
    const std::string_view text = cells[places_.value];
    const auto parsed = values_.parse(text);
    if (parsed.outcome == ValueParser::Outcome::Unrated) {
      report.unrated.add(line);
      return;
    }
    if (parsed.outcome == ValueParser::Outcome::Bad) {
      rejectRow(cells, line, values_.explain(text, describe(places_.value), line));
      return;
    }
    value = parsed.value;
  }
  if (places_.time != noIndex && !times_.add(cells[places_.time], line)) {
    rejectRow(cells, line,
              {.cause = describe(places_.time) + " holds " + quote(cells[places_.time]) +
                        explainTime(cells[places_.time]),
               .remedy = "Fix it, read no times with `columns: { time: null }`"});
    return;
  }
  store(userAt(cells[places_.user], line), itemAt(cells[places_.item], line), value);
}

void RowCollector::addInBulk(Tokenizer& tokenizer, ThreadPool& pool) {
  if (table_.delimiter.size() > 2) return;
  const PlainScanner scanner{.delimiter = table_.delimiter,
                             .width = table_.width,
                             .places = places_,
                             .userName = report.header ? table_.names[places_.user] : "",
                             .users = &users(),
                             .items = &items(),
                             .values = &values_};
  while (tokenizer.nextLine() < table_.firstLine && tokenizer.next())
    add(tokenizer.cells(), tokenizer.line());
  for (std::string_view text; (text = tokenizer.unread()).size() >= shareBytes;) {
    // One thread must number each row with an id that the round began without, so the first
    // rounds are short.
    const std::size_t shares =
        std::min({text.size() / shareBytes, mostShares, std::size_t{2} + rows.size() / 8192});
    while (scanned_.size() < shares) scanned_.emplace_back(mostShareRows);
    pool.parallelFor(static_cast<Index>(shares), [&](Index share, Index /*thread*/) {
      const std::size_t from = share * shareBytes;
      const std::size_t before = share == 0 ? 0 : text.substr(from - 1, shareBytes).find('\n');
      scanned_[share].size = 0;
      if (before != std::string_view::npos)
        scanner.scan(text, from + before, from + shareBytes, scanned_[share]);
    });
    for (std::size_t share = 0; share < shares; ++share) {
      if (!addScanned(scanned_[share], text, tokenizer)) return;
    }
    // Lines that end in CR alone give the scanner nothing.
    if (tokenizer.unread().size() == text.size()) return;
  }
}

Index RowCollector::numberNewIds(PlainRows& scanned, Index row, Index line) {
  const auto isOdd = [&](std::string_view id, Index column) {
    return id.starts_with(byteOrderMark) || isRule(id) ||
           isNoId(id, table_, column, options.origin);
  };
  const auto needsCare = [&](Index row) {
    const Index user = scanned.users[row];
    return (user == noIndex && isOdd(scanned.userIds[row], places_.user)) ||
           (user != PlainRows::unusual && scanned.items[row] == noIndex &&
            isOdd(scanned.itemIds[row], places_.item));
  };
  const Index first = row;
  for (; (row = scanned.fillInRepeats(row)) < scanned.size; ++row) {
    Index& user = scanned.users[row];
    if (needsCare(row)) user = PlainRows::unusual;
    if (user == PlainRows::unusual) break;
    if (user == PlainRows::repeated) user = scanned.users[row - 1];
    if (user == noIndex) user = userAt(scanned.userIds[row], line + row - first);
    if (scanned.items[row] == noIndex)
      scanned.items[row] = itemAt(scanned.itemIds[row], line + row - first);
  }
  return row;
}

bool RowCollector::addScanned(PlainRows& scanned, std::string_view text, Tokenizer& tokenizer) {
  const auto position = [&] { return text.size() - tokenizer.unread().size(); };
  for (Index row = 0; row < scanned.size;) {
    // Only the tokenizer knows whether a line starts a record, or lies within quotes.
    while (position() < scanned.starts[row]) {
      if (!tokenizer.next()) return false;
      add(tokenizer.cells(), tokenizer.line());
    }
    const Index first = row;
    if (position() > scanned.starts[row] || scanned.users[row] == PlainRows::unusual ||
        scanned.users[row] == PlainRows::repeated) {
      ++row;
      continue;
    }
    row = numberNewIds(scanned, row, tokenizer.nextLine());
    countRows(row - first);
    const auto append = [&](auto& column, const auto& part) {
      column.insert(column.end(), part.data() + first, part.data() + row);
    };
    append(rows.users, scanned.users);
    append(rows.items, scanned.items);
    append(rows.values, scanned.values);
    if (places_.time != noIndex) times_.add(std::span(scanned.times).subspan(first, row - first));
    tokenizer.skip(scanned.starts[row] - scanned.starts[first], row - first);
  }
  return true;
}

void RowCollector::reserve(Index count) {
  rows.reserve(count);
  if (places_.time != noIndex) times_.reserve(count);
}

std::string RowCollector::describe(Index column) const {
  return options.origin == Origin::Objects ? "the " + table_.names[column]
                                           : table_.describe(column);
}

[[gnu::cold]] void RowCollector::rejectRow(Cells cells, Index line, const Problem& problem) {
  std::string hint;
  if (!options.skipBadRows && options.origin != Origin::Objects) {
    if (!report.header && report.rows == 1) hint = " If it is a header, pass `header: true`.";
    if (!fits(cells) && !report.header && !options.layout)
      hint += " If each row is a basket of items, pass `layout: 'baskets'`.";
    hint += " If these roles are wrong, pass `columns`:";
    for (const Role role : allRoles) {
      const Index column = places_[role];
      if (column == noIndex) continue;
      hint += (role == Role::User ? " the " : ", the ") + nameOf(role) + " is " + describe(column);
      if (column < cells.size()) hint += " with " + quote(cells[column]);
    }
    hint += '.';
  }
  reject(line, problem, hint);
}

ReadResult RowCollector::finish(ThreadPool& pool) {
  scanned_.clear();
  rows.times = std::move(times_).finish();
  return Collector::finish(pool);
}

}  // namespace lowrank
