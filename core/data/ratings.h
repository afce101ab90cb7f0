#pragma once

#include <cstdint>
#include <vector>

#include "core/base/index.h"
#include "core/data/id_map.h"
#include "core/data/sparse_rows.h"

namespace lowrank {

enum class Kind : std::uint8_t { Ratings, Events };

// Past this size, the square of a value would not fit a float.
inline constexpr double largestValue = 1e15;

struct Range {
  double low = 0;
  double high = 0;
};

// One value for each distinct pair of a user and an item. Every id has at least one.
struct Ratings {
  Kind kind = Kind::Ratings;
  Range range;
  IdList users;
  IdList items;
  // A user's entries are in the order of the source.
  SparseRows byUser;
  // One for each entry of `byUser`, NaN where unknown. Empty if the source had no times.
  std::vector<double> times;
  // The user of each row of the source, which restores its order. Empty if that is `byUser`'s.
  std::vector<Index> sequence;
};

// Calls `visit(user, entry)` in the order of the source, `entry` being a position in `byUser`.
template <typename Visit>
void forEachInSourceOrder(const Ratings& ratings, Visit visit) {
  std::vector<Index> next = ratings.byUser.starts;
  for (const Index user : ratings.sequence) visit(user, next[user]++);
  for (Index user = 0; user < ratings.byUser.rowCount(); ++user) {
    while (next[user] < ratings.byUser.starts[user + 1]) visit(user, next[user]++);
  }
}

}  // namespace lowrank
