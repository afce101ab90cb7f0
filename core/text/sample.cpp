#include "core/text/sample.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/text/tokenizer.h"

namespace lowrank {
namespace {

constexpr std::size_t sampleRows = 1000;

struct Candidate {
  Sample sample;
  // Rows of the common width.
  std::size_t even = 0;
  std::size_t split = 0;

  bool usable() const { return split > 0 && 2 * split >= sample.rows.size(); }
  auto merit() const {
    return std::tuple(usable(),
                      static_cast<double>(even) / static_cast<double>(sample.rows.size() + 1),
                      sample.width);
  }
};

Candidate splitBy(const std::string& delimiter, std::string_view text, bool whole) {
  Candidate candidate;
  candidate.sample.delimiter = delimiter;
  std::vector<SampleRow>& rows = candidate.sample.rows;
  std::map<Index, std::size_t> widths;
  Tokenizer tokenizer(delimiter);
  tokenizer.feed(text, whole);
  while (rows.size() < sampleRows && tokenizer.next()) {
    SampleRow row{.line = tokenizer.line(),
                  .cells = {tokenizer.cells().begin(), tokenizer.cells().end()}};
    if (row.filledCells() == 0) continue;
    if (row.cells.size() > 1) {
      ++widths[static_cast<Index>(row.cells.size())];
      ++candidate.split;
    }
    rows.push_back(std::move(row));
  }
  for (const auto [width, count] : widths) {
    if (count < candidate.even) continue;
    candidate.even = count;
    candidate.sample.width = width;
  }
  if (!candidate.usable()) candidate.sample.width = 1;
  return candidate;
}

}  // namespace

Index SampleRow::filledCells() const {
  return static_cast<Index>(
      std::ranges::count_if(cells, [](const auto& cell) { return !cell.empty(); }));
}

Sample takeSample(std::string_view text, bool whole, const std::optional<std::string>& delimiter) {
  if (delimiter) return splitBy(*delimiter, text, whole).sample;
  // Of equals the first wins, so commas, which cells often hold, come late.
  Candidate best = splitBy("\t", text, whole);
  for (const char* other : {"::", ";", ",", "|"}) {
    Candidate candidate = splitBy(other, text, whole);
    if (candidate.merit() > best.merit()) best = std::move(candidate);
  }
  // Names hold spaces too, so these are a last resort.
  return best.usable() ? std::move(best.sample) : splitBy(" ", text, whole).sample;
}

}  // namespace lowrank
