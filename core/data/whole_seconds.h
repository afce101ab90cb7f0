#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace lowrank {

// The same times in four bytes each, if every one fits.
std::optional<std::vector<std::uint32_t>> asWholeSeconds(std::span<const double> times);

}  // namespace lowrank
