#include "core/text/plain_rows.h"

#include <array>
#include <cmath>

#include "core/text/date.h"
#include "core/text/stops.h"

namespace lowrank {
namespace {

// The number that 1 to 8 bytes spell, or `noIndex` if one is no digit. A whole word must be there
// to read. Each step joins neighbours: digits into pairs, those into fours, and those into eight.
[[gnu::always_inline]] inline Index digitsAt(std::string_view text, std::size_t at,
                                             std::size_t count) {
  std::uint64_t digits = (wordAt(text, at) ^ inEachByte('0')) << (8 * (wordBytes - count));
  if ((((digits + inEachByte(0x76)) | digits) & inEachByte(0x80)) != 0) return noIndex;
  digits = (digits * 2561 >> 8U) & 0x00FF00FF00FF00FFU;
  digits = (digits * 6553601 >> 16U) & 0x0000FFFF0000FFFFU;
  return static_cast<Index>(digits * 42949672960001U >> 32U);
}

struct Cell {
  std::size_t start;
  std::size_t length;
};

// The cells of one line, from left to right.
class Line {
 public:
  Line(std::string_view text, std::array<char, 2> delimiter, std::size_t start)
      : text_(text), delimiter_(delimiter), stops_(text, start, delimiter[0]), at_(start) {}

  std::size_t position() const { return at_; }

  // False if the cell is unusual, or does not end as the last or another one should.
  [[gnu::always_inline]] bool take(Cell& cell, bool last) {
    std::size_t end = stops_.next();
    if (end == std::string_view::npos) return false;
    cell = {.start = at_, .length = end - at_};
    if (text_[end] == '"') {
      if (end != at_) return false;
      do {
        end = stops_.next();
      } while (end != std::string_view::npos && text_[end] == delimiter_[0]);
      if (end == std::string_view::npos || text_[end] != '"') return false;
      cell = {.start = at_ + 1, .length = end - at_ - 1};
      if (stops_.next() != ++end) return false;
    } else if (end == at_ ? delimiter_[0] == ' ' : text_[at_] == ' ' || text_[end - 1] == ' ') {
      return false;
    }
    if (last) {
      at_ = end + (text_[end] == '\r' ? 2 : 1);
      return text_[at_ - 1] == '\n';
    }
    at_ = end + 1;
    if (text_[end] != delimiter_[0]) return false;
    if (delimiter_[1] == 0) return true;
    if (Stops ahead = stops_; ahead.next() == at_) stops_ = ahead;
    return text_[at_++] == delimiter_[1];
  }

  [[gnu::always_inline]] bool takeAll(std::span<Cell> cells) {
    for (Cell& cell : cells.first(cells.size() - 1)) {
      if (!take(cell, false)) return false;
    }
    return take(cells.back(), true);
  }

 private:
  std::string_view text_;
  // The second is 0 if it has only one character.
  std::array<char, 2> delimiter_;
  Stops stops_;
  std::size_t at_;
};

[[gnu::always_inline]] inline Index findId(const IdColumn& column, std::string_view text,
                                           Cell cell) {
  if (cell.length <= wordBytes && (text[cell.start] != '0' || cell.length == 1)) {
    const Index number = digitsAt(text, cell.start, cell.length);
    if (number < column.byNumber().size() && column.byNumber()[number] != noIndex)
      return column.byNumber()[number];
  }
  return column.ids().find({&text[cell.start], cell.length});
}

// A whole word must be there to read.
[[gnu::always_inline]] inline bool areSame(std::string_view one, std::string_view other) {
  if (one.size() != other.size() || one.size() > wordBytes) return one == other;
  return (wordAt(one, 0) ^ wordAt(other, 0)) << (8 * (wordBytes - one.size())) == 0;
}

[[gnu::always_inline]] inline double timeIn(std::string_view text, Cell cell) {
  if (cell.length > wordBytes && cell.length < 2 * wordBytes) {
    const std::size_t leading = cell.length - wordBytes;
    const Index high = digitsAt(text, cell.start, leading);
    const Index low = digitsAt(text, cell.start + leading, wordBytes);
    if (high != noIndex && low != noIndex) return 1e8 * high + low;
  }
  const std::string_view time(&text[cell.start], cell.length);
  return time.size() >= 10 && time[4] == '-' ? parseIsoDate(time) : parseSimple(time);
}

}  // namespace

PlainRows::PlainRows(Index most)
    : starts(most + 1),
      users(most),
      items(most),
      values(most),
      times(most),
      userIds(most),
      itemIds(most) {}

void PlainScanner::scan(std::string_view text, std::size_t start, std::size_t end,
                        PlainRows& rows) const {
  const ByRole<Index> wanted = places;
  const std::array marks{delimiter[0], delimiter[1]};
  const auto most = static_cast<Index>(rows.users.size());
  std::array<Cell, mostColumns> cells{};
  std::string_view lastUser;
  Index row = 0;
  for (; start < end && row < most; ++row) {
    rows.starts[row] = static_cast<Index>(start);
    Line line(text, marks, start);
    bool plain = line.takeAll(std::span(cells).first(width));
    const auto textOf = [&](Cell cell) { return std::string_view(&text[cell.start], cell.length); };
    const std::string_view user = textOf(cells[wanted.user]);
    plain = plain && !user.empty() && cells[wanted.item].length > 0 &&
            (user[0] != userName[0] || user != userName);
    float value = 1;
    if (plain && wanted.value != noIndex) value = values->parsePlain(textOf(cells[wanted.value]));
    const double time = plain && wanted.time != noIndex ? timeIn(text, cells[wanted.time]) : 0;
    if (!plain || std::isnan(value) || std::isnan(time)) {
      const std::size_t lineEnd = text.find('\n', start);
      if (lineEnd == std::string_view::npos) break;
      rows.users[row] = PlainRows::unusual;
      lastUser = {};
      start = lineEnd + 1;
      continue;
    }
    start = line.position();
    rows.values[row] = value;
    rows.times[row] = time;
    rows.items[row] = findId(*items, text, cells[wanted.item]);
    if (rows.items[row] == noIndex) rows.itemIds[row] = textOf(cells[wanted.item]);
    if (!lastUser.empty() && areSame(user, lastUser)) {
      rows.users[row] = PlainRows::repeated;
      continue;
    }
    rows.users[row] = findId(*users, text, cells[wanted.user]);
    lastUser = rows.users[row] == noIndex ? rows.userIds[row] = user : std::string_view();
  }
  rows.starts[row] = static_cast<Index>(start);
  rows.size = row;
}

}  // namespace lowrank
