#pragma once

#include <string>

#include "core/base/index.h"

namespace lowrank {

inline constexpr Index genreCount = 12;
inline constexpr Index familyCount = 5;

constexpr Index genreOf(Index film) { return film % genreCount; }

// Genres of one family tend to be liked by the same people.
Index familyOf(Index genre);

// Such as "Alien (Sci-Fi)". The first 180 are real films, so that a list can be judged by eye.
std::string filmName(Index film);

}  // namespace lowrank
