#include "core/evaluate/rating_errors.h"

#include <cmath>
#include <utility>

#include "core/base/simd.h"
#include "core/model/predict.h"

namespace lowrank {
namespace {

struct Totals {
  double squared = 0;
  double absolute = 0;
  Index cold = 0;
  Index overlap = 0;
};

// `lastSeenBy` notes, for each item, the latest user whose training row was found to hold it.
LOWRANK_KERNEL void addUser(const Model& model, const SparseRows& seen, const TestSet& test,
                            Index testUser, std::vector<Index>& lastSeenBy, Totals& totals) {
  const Index user = test.users[testUser];
  if (user != noIndex) {
    for (const Index item : seen[user].columns) lastSeenBy[item] = user;
  }
  const Taste taste = tasteOf(model, user);
  const SparseRow row = test.byUser[testUser];
  for (Index entry = 0; entry < row.size(); ++entry) {
    const Index item = test.items[row.columns[entry]];
    if (user == noIndex || item == noIndex) {
      ++totals.cold;
    } else if (lastSeenBy[item] == user) {
      ++totals.overlap;
      continue;
    }
    const double error = row.values[entry] - clip(model, score(model, taste, item));
    totals.squared += error * error;
    totals.absolute += std::abs(error);
  }
}

}  // namespace

RatingErrors ratingErrors(const Model& model, const SparseRows& seen, const TestSet& test,
                          ThreadPool& pool) {
  const std::vector<Index> cuts = cutIntoRuns(test.byUser, 4096, 8);
  std::vector<Totals> runs(cuts.size() - 1);
  std::vector lastSeenBy(pool.capacity(), std::vector<Index>(seen.columnCount, noIndex));
  pool.parallelFor(static_cast<Index>(runs.size()), [&](Index run, Index thread) {
    Totals totals;
    for (Index user = cuts[run]; user < cuts[run + 1]; ++user) {
      addUser(model, seen, test, user, lastSeenBy[thread], totals);
    }
    runs[run] = totals;
  });

  Totals all;
  for (const Totals& run : runs) {
    all.squared += run.squared;
    all.absolute += run.absolute;
    all.cold += run.cold;
    all.overlap += run.overlap;
  }
  const Index scored = test.byUser.size() - all.overlap;
  return {.rmse = scored > 0 ? std::sqrt(all.squared / scored) : 0,
          .mae = scored > 0 ? all.absolute / scored : 0,
          .scored = scored,
          .cold = all.cold,
          .overlap = all.overlap};
}

}  // namespace lowrank
