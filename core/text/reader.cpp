#include "core/text/reader.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"

namespace lowrank {
namespace {

constexpr Index mostColumns = 1000;

// No text file has these, and nearly every other kind of file has one near its start.
bool isBinary(char byte) {
  return static_cast<unsigned char>(byte) < 0x20 &&
         std::string_view("\t\n\v\f\r\x1A\x1B").find(byte) == std::string_view::npos;
}

[[noreturn]] void refuseBinary(Index line) {
  throw Error(
      ErrorCode::NotText,
      "Line " + std::to_string(line) +
          " holds bytes that are not text. Unpack an archive, and save a spreadsheet as CSV. "
          "For text that is not UTF-8, name its encoding, as in `encoding: 'utf-16'`.");
}

[[noreturn]] void refuseUnended(Index line, bool last) {
  const std::string place = "Line " + std::to_string(line);
  if (last)
    throw Error(ErrorCode::BadRow,
                place + ": a quote opens and never closes. Close it, or remove it.");
  throw Error(
      ErrorCode::LimitExceeded,
      place + ": the row is longer than the limit of 1 MB. Look for a quote that never closes.");
}

}  // namespace

Reader::Reader(ReadOptions options, TextCheck isText)
    : options_(std::move(options)), isText_(std::move(isText)) {}

void Reader::push(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t taken = std::min(bytes.size(), longestRow - pending_.size());
    pending_.append(bytes.substr(0, taken));
    bytes.remove_prefix(taken);
    if (pending_.size() == longestRow) drain(false);
  }
}

ReadResult Reader::finish() {
  // Old Windows programs end a file with Ctrl-Z.
  if (pending_.ends_with('\x1A')) pending_.pop_back();
  return std::move(drain(true).collector).finish();
}

Reader::Parser Reader::detect(bool last) {
  while (pending_.starts_with("\xEF\xBB\xBF")) pending_.erase(0, 3);
  const std::string_view text = pending_;
  if (!options_.fromObjects) {
    // Later on, a stray control character is likelier to be part of a review than a sign of this.
    const std::string_view start = text.substr(0, 512);
    const std::size_t binary =
        std::min(text.find('\0'),
                 static_cast<std::size_t>(std::ranges::find_if(start, isBinary) - start.begin()));
    if (binary < start.size()) refuseBinary(countLineBreaks(text.substr(0, binary)) + 1);
  }

  Sample sample = takeSample(text, last, options_.delimiter);
  if (sample.rows.empty()) {
    const std::size_t first = text.find_first_not_of(" \t\r\n,;");
    if (!last || (first != std::string_view::npos && std::ranges::count(text, '"') % 2 == 1)) {
      refuseUnended(countLineBreaks(text.substr(0, first)) + 1, last);
    }
    throw Error(
        ErrorCode::EmptyInput,
        "The input is empty: line 1 has no data. Give rows of a user, an item and a rating.");
  }
  if (sample.width < 2) {
    const SampleRow& row = *std::ranges::min_element(
        sample.rows, {}, [](const SampleRow& each) { return each.cells.size(); });
    if (!isText_(row[0])) refuseBinary(row.line);
    throw Error(ErrorCode::BadColumns, "Line " + std::to_string(row.line) +
                                           " has only one column, " + quote(row[0]) +
                                           ", but a user and an item are needed. If its cells are "
                                           "set apart by an unusual mark, pass `delimiter`.");
  }

  Table table = findTable(std::move(sample), options_);
  if (table.width > mostColumns) {
    throw Error(ErrorCode::LimitExceeded,
                "The table has " + std::to_string(table.width) +
                    " columns, and the limit is 1000. Give one user and one item a row.");
  }
  if (table.rows.empty()) {
    Tokenizer rest(table.delimiter);
    rest.feed(text, last);
    while (rest.next()) {
    }
    if (!rest.unread().empty()) refuseUnended(rest.line(), last);
    throw Error(ErrorCode::EmptyInput, "There are no rows below the header on line " +
                                           std::to_string(table.firstLine - 1) +
                                           ". If that line is data, pass `header: false`.");
  }
  return {.tokenizer = Tokenizer(table.delimiter),
          .collector = RowCollector(std::move(table), options_, isText_)};
}

Reader::Parser& Reader::drain(bool last) {
  if (!parser_) parser_.emplace(detect(last));
  auto& [tokenizer, collector] = *parser_;
  tokenizer.feed(pending_, last);
  while (tokenizer.next()) collector.add(tokenizer.cells(), tokenizer.line());
  const std::size_t unread = tokenizer.unread().size();
  if (last ? unread > 0 : unread == longestRow) refuseUnended(tokenizer.line(), last);
  pending_.erase(0, pending_.size() - unread);
  return *parser_;
}

}  // namespace lowrank
