#pragma once

#include <cstdint>

#include "core/data/ratings.h"

namespace lowrank {

struct Split {
  Ratings training;
  Ratings test;
};

// Holds out `testFraction` of the pairs, rounded, and leaves at least one on each side.
Split splitAtRandom(const Ratings& ratings, double testFraction, std::uint32_t seed);

}  // namespace lowrank
