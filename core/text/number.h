#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace lowrank {

enum class DecimalMark : std::uint8_t { Unknown, Point, Comma };

// Reads a number such as `4.5`, `+1e3`, `4,5` or `1,234.5`, or gives nothing. NaN and infinity are
// numbers here. With the mark unknown, a point is a decimal point and `1,234` gives nothing.
std::optional<double> parseNumber(std::string_view text, DecimalMark mark);

// The mark that this number must have been written with, if only one fits.
DecimalMark markShownBy(std::string_view text);

// Whether it is a number under either mark.
bool looksNumeric(std::string_view text);

// Whether it is blank, or one of the usual ways to write that there is no value.
bool meansNothing(std::string_view text);

}  // namespace lowrank
