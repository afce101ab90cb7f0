#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace lowrank {

// With the mark unknown, neither `1,234` nor `1.234` can be read. With a likely point, the second
// can.
enum class DecimalMark : std::uint8_t { Unknown, Point, Comma, LikelyPoint };

// Reads a number such as `4.5`, `+1e3`, `4,5` or `1,234.5`, or gives nothing. NaN and infinity are
// numbers here.
std::optional<double> parseNumber(std::string_view text, DecimalMark mark);

// The mark that this number must have been written with, if only one fits.
DecimalMark markShownBy(std::string_view text);

// Whether it is a number under either mark.
bool looksNumeric(std::string_view text);

// Whether it is blank, or one of the usual ways to write that there is no value.
bool meansNothing(std::string_view text);

}  // namespace lowrank
