#pragma once

#include <cstdint>

#include "core/data/ratings.h"

namespace lowrank {

enum class SplitBy : std::uint8_t {
  // Any rows.
  Random,
  // The same share of each user's rows, but never all of them.
  User,
  // The latest rows. Those with no time stay in training.
  Time,
};

struct Split {
  Ratings training;
  Ratings test;
};

// Holds out about `testFraction` of the pairs, and leaves at least one on each side.
Split split(const Ratings& ratings, SplitBy by, double testFraction, std::uint32_t seed);

// Holds out one of so many equal parts of the pairs. A seed gives the same parts every time.
Split fold(const Ratings& ratings, Index folds, Index part, std::uint32_t seed);

}  // namespace lowrank
