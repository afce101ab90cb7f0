#include "core/text/content.h"

#include <algorithm>
#include <array>

#include "core/text/date.h"
#include "core/text/number.h"

namespace lowrank {

Content contentOf(std::string_view cell) {
  if (meansNothing(cell)) return Content::Blank;
  if (looksNumeric(cell)) return Content::Numbers;
  return parseDate(cell).valid() ? Content::Dates : Content::Text;
}

Content contentOf(SampleRows rows, Index column) {
  std::array<Index, 4> counts{};
  for (const SampleRow& row : rows) ++counts[static_cast<int>(contentOf(row[column]))];
  counts[static_cast<int>(Content::Blank)] = 0;
  return static_cast<Content>(std::ranges::max_element(counts) - counts.begin());
}

}  // namespace lowrank
