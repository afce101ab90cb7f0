#pragma once

#include <cstdint>
#include <limits>

namespace lowrank {

// The position of a user, an item or a rating.
using Index = std::uint32_t;

// Stands for an id that is not there.
inline constexpr Index noIndex = std::numeric_limits<Index>::max();

}  // namespace lowrank
