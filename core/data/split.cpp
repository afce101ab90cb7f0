#include "core/data/split.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/data/rating_rows.h"

namespace lowrank {
namespace {

// Flags `wanted` of the entries from `first` to `end`, each as likely as any other.
void pick(std::vector<bool>& flags, Index first, Index end, Index wanted, Random& random) {
  for (Index entry = first; entry < end; ++entry) {
    if (random.below(end - entry) < wanted) {
      flags[entry] = true;
      --wanted;
    }
  }
}

void pickByUser(std::vector<bool>& flags, const SparseRows& rows, double fraction, Random& random) {
  // What rounding leaves over goes to the next user, so that small users hold out their share too.
  double owed = 0;
  bool any = false;
  for (Index user = 0; user < rows.rowCount(); ++user) {
    const Index size = rows[user].size();
    if (size < 2) continue;
    owed += fraction * size;
    const Index wanted = std::clamp<long>(std::lround(owed), any ? 0 : 1, size - 1);
    pick(flags, rows.starts[user], rows.starts[user + 1], wanted, random);
    owed = std::clamp(owed - wanted, -0.5, 0.5);
    any = true;
  }
  if (!any) {
    throw Error(ErrorCode::InvalidArgument,
                "No user has two rows, so none can be split. Use `by: 'random'`.");
  }
}

void pickLatest(std::vector<bool>& flags, const Ratings& ratings, Index wanted) {
  std::vector<Index> entries;
  forEachInSourceOrder(ratings, [&](Index, Index entry) {
    if (!ratings.times.empty() && !std::isnan(ratings.times[entry])) entries.push_back(entry);
  });
  if (entries.empty()) {
    throw Error(ErrorCode::InvalidArgument,
                "The rows have no times to split by. Name their column, as in `columns: { time: 3 "
                "}`, or use `by: 'random'`.");
  }
  std::ranges::stable_sort(entries, {}, [&](Index entry) { return ratings.times[entry]; });
  for (const Index entry : std::span(entries).last(std::min<std::size_t>(wanted, entries.size())))
    flags[entry] = true;
}

Split parted(const Ratings& ratings, const std::vector<bool>& heldOut) {
  return {.training = selectEntries(ratings, heldOut, false),
          .test = selectEntries(ratings, heldOut, true)};
}

}  // namespace

Split split(const Ratings& ratings, SplitBy by, double testFraction, std::uint32_t seed) {
  const Index size = ratings.byUser.size();
  if (size < 2) {
    throw Error(ErrorCode::InvalidArgument, "One row cannot be split. Give at least two.");
  }
  const Index wanted = std::clamp<Index>(std::lround(testFraction * size), 1, size - 1);
  Random random(seed);
  std::vector<bool> heldOut(size);
  if (by == SplitBy::Random) pick(heldOut, 0, size, wanted, random);
  if (by == SplitBy::User) pickByUser(heldOut, ratings.byUser, testFraction, random);
  if (by == SplitBy::Time) pickLatest(heldOut, ratings, wanted);
  return parted(ratings, heldOut);
}

Split fold(const Ratings& ratings, Index folds, Index part, std::uint32_t seed) {
  const Index size = ratings.byUser.size();
  if (size < folds) {
    throw Error(
        ErrorCode::InvalidArgument,
        "There are fewer rows than the " + std::to_string(folds) + " `folds`. Give fewer folds.");
  }
  std::vector<Index> parts(size);
  for (Index entry = 0; entry < size; ++entry) parts[entry] = entry % folds;
  Random(seed).shuffle(std::span(parts));
  std::vector<bool> heldOut(size);
  for (Index entry = 0; entry < size; ++entry) heldOut[entry] = parts[entry] == part;
  return parted(ratings, heldOut);
}

}  // namespace lowrank
