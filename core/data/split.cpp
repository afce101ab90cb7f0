#include "core/data/split.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/data/rating_rows.h"

namespace lowrank {

Split splitAtRandom(const Ratings& ratings, double testFraction, std::uint32_t seed) {
  const Index size = ratings.byUser.size();
  if (size < 2) {
    throw Error(ErrorCode::InvalidArgument, "One rating cannot be split. Give at least two.");
  }
  Index wanted = std::clamp<Index>(std::lround(testFraction * size), 1, size - 1);
  Random random(seed);
  std::vector<bool> heldOut(size);
  for (Index entry = 0; entry < size; ++entry) {
    if (random.below(size - entry) < wanted) {
      heldOut[entry] = true;
      --wanted;
    }
  }
  return {.training = selectEntries(ratings, heldOut, false),
          .test = selectEntries(ratings, heldOut, true)};
}

}  // namespace lowrank
