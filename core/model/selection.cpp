#include "core/model/selection.h"

#include <algorithm>

namespace lowrank {

std::vector<std::uint32_t> Selection::blocked(Index rows) const {
  std::vector<std::uint32_t> words(wordsFor(rows), only ? ~0U : 0U);
  if (only) setBlocked(words, *only, false);
  setBlocked(words, exclude, true);
  return words;
}

std::vector<Candidate> select(const Ranker& ranker, Index rows, std::span<const float> query,
                              const Selection& selection, std::span<const Index> seen) {
  std::vector<std::uint32_t> blocked = selection.blocked(rows);
  if (!selection.includeSeen) setBlocked(blocked, seen, true);
  std::vector<Candidate> best(std::min(selection.count, rows));
  Search search{.query = query, .blocked = blocked, .best = best};
  ranker.run({&search, 1});
  best.resize(search.best.size());
  return best;
}

}  // namespace lowrank
