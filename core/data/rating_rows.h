#pragma once

#include <deque>
#include <vector>

#include "core/data/ratings.h"

namespace lowrank {

// Rows in the order of their source. Deques grow without copying, and so without doubling.
struct RatingRows {
  std::deque<Index> users;
  std::deque<Index> items;
  std::deque<float> values;
  // Empty, or one for each row.
  std::deque<double> times;

  Index size() const { return static_cast<Index>(users.size()); }
};

// Sorts rows by user, keeping their order within a user. The kind and range are left to the caller.
Ratings groupByUser(RatingRows rows, IdList users, IdList items);

// The entries of `byUser` whose flag equals `wanted`, with only the ids that they use.
Ratings selectEntries(const Ratings& ratings, const std::vector<bool>& flags, bool wanted);

}  // namespace lowrank
