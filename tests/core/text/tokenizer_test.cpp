#include "core/text/tokenizer.h"

#include <array>
#include <string>
#include <vector>

#include "tests/core/support.h"

namespace lowrank::testing {
namespace {

struct Record {
  Index line;
  std::vector<std::string> cells;

  bool operator==(const Record&) const = default;
};

// Feeds the text in pieces of up to `longest` bytes.
std::vector<Record> tokenize(std::string_view text, const std::string& delimiter, Index longest,
                             Random random = Random(0)) {
  Tokenizer tokenizer(delimiter);
  std::vector<Record> records;
  std::string pending;
  do {
    const std::string_view piece = text.substr(0, 1 + random.below(longest));
    text.remove_prefix(piece.size());
    pending += piece;
    tokenizer.feed(pending, text.empty());
    while (tokenizer.next()) {
      records.push_back({.line = tokenizer.line(),
                         .cells = {tokenizer.cells().begin(), tokenizer.cells().end()}});
    }
    pending = std::string(tokenizer.unread());
  } while (!text.empty());
  return records;
}

std::vector<std::string> cellsOf(std::string_view line, const std::string& delimiter) {
  return tokenize(line, delimiter, 1000).at(0).cells;
}

std::string randomText(Random& random, Index longest) {
  constexpr std::string_view alphabet = "ab1,;: \t\"\r\n";
  std::string text(random.below(longest), ' ');
  for (char& byte : text) byte = alphabet[random.below(alphabet.size())];
  return text;
}

std::string inQuotes(const std::string& cell) {
  std::string text = "\"";
  for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
  return text + '"';
}

constexpr std::array delimiters{",", "\t", ";", "::", " "};

}  // namespace

TEST_CASE("cells are trimmed, and only well-formed quotes are quotes") {
  using Cells = std::vector<std::string>;
  CHECK(cellsOf(" a , \"b, c\" ,,\" d \"", ",") == Cells{"a", "b, c", "", " d "});
  CHECK(cellsOf("\"Weird Al\" Yankovic\t12\" Mix\t", "\t") ==
        Cells{"\"Weird Al\" Yankovic", "12\" Mix", ""});
  CHECK(cellsOf("1::Mad Max: Fury Road::5", "::") == Cells{"1", "Mad Max: Fury Road", "5"});
  CHECK(cellsOf("  a \t \"b c\"   5  ", " ") == Cells{"a", "b c", "5"});
}

TEST_CASE("what is written with quotes is read back, with its line, however it is cut") {
  Random random(7);
  for (int round = 0; round < 1500; ++round) {
    const std::string delimiter = delimiters[random.below(delimiters.size())];
    std::vector<Record> records(1 + random.below(4));
    std::string text;
    for (Record& record : records) {
      record.line = countLineBreaks(text) + 1;
      record.cells.resize(1 + random.below(4));
      for (std::string& cell : record.cells) {
        cell = randomText(random, 6);
        text += (&cell == record.cells.data() ? "" : delimiter) + inQuotes(cell);
      }
      text += std::array{"\n", "\r\n", "\r"}[random.below(3)];
    }
    CAPTURE(text, delimiter);
    REQUIRE(tokenize(text, delimiter, 5, random.fork(0)) == records);
  }
}

TEST_CASE("where any text is cut changes nothing") {
  Random random(8);
  for (int round = 0; round < 5000; ++round) {
    const std::string delimiter = delimiters[random.below(delimiters.size())];
    const std::string text = randomText(random, 30);
    CAPTURE(text, delimiter);
    REQUIRE(tokenize(text, delimiter, 3, random.fork(0)) == tokenize(text, delimiter, noIndex));
  }
}

}  // namespace lowrank::testing
