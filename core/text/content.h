#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/text/sample.h"

namespace lowrank {

enum class Content : std::uint8_t { Blank, Numbers, Dates, Text };

using SampleRows = std::span<const SampleRow>;

Content contentOf(std::string_view cell);

// What most of the column's cells are.
Content contentOf(SampleRows rows, Index column);

// Whether most of the column's numbers are epoch times, or dates such as `20240131`.
bool holdsNumberedTimes(SampleRows rows, Index column);

// Whether no name in a header would be written so.
constexpr bool isData(Content content) {
  return content == Content::Numbers || content == Content::Dates;
}

}  // namespace lowrank
