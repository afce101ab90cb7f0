#pragma once

#include <cstdint>

#include "core/data/ratings.h"

namespace lowrank {

// What becomes of a pair that occurs more than once. Time decides which is latest or first, and
// where it cannot, the order of the rows.
enum class Duplicates : std::uint8_t { Latest, First, Mean, Sum, Fail };

struct MergeCounts {
  // Rows that went into an earlier row of the same pair.
  Index merged = 0;
  // Pairs of events that came to 0 or less, and were dropped.
  Index cancelled = 0;
};

// Leaves one entry for each pair, in the place of its first row.
MergeCounts mergeDuplicates(Ratings& ratings, Duplicates rule);

}  // namespace lowrank
