#pragma once

#include "core/data/ratings.h"

namespace lowrank {

// The stored rows with the new ones, which replace any of the same pair. The kind is that of the
// stored rows, and so is the range, unless a new value lies outside it. Times are not kept.
Ratings update(const Ratings& stored, const Ratings& added);

}  // namespace lowrank
