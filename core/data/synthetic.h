#pragma once

#include <cstdint>

#include "core/data/ratings.h"

namespace lowrank {

struct SyntheticOptions {
  Index users;
  Index items;
  Index ratings;
  std::uint32_t seed;
};

// Made-up ratings of films, from 1 to 5. Users differ in activity, generosity and taste; films in
// popularity, quality, genre and a few hidden traits. People lean towards films that they will
// like. A film that nobody picked is left out.
Ratings synthesize(const SyntheticOptions& options);

}  // namespace lowrank
