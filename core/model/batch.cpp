#include "core/model/batch.h"

#include <algorithm>
#include <array>

#include "core/base/scratch_vector.h"
#include "core/model/choice.h"

namespace lowrank {
namespace {

constexpr Index groupSize = Ranker::mostSearches;

LOWRANK_KERNEL void predictRow(const Model& model, Index user, SparseRow row,
                               const std::vector<Index>& items, float* predictions) {
  const Taste taste = tasteOf(model, user);
  for (const Index column : row.columns) {
    *predictions++ = static_cast<float>(clip(model, score(model, taste, items[column])));
  }
}

}  // namespace

BatchRecommender::BatchRecommender(const Model& model, const SparseRows& seen,
                                   const Selection& selection)
    : model_(model),
      joinedUsers_(selection.byChoice ? std::optional(usersByChoice(model)) : std::nullopt),
      seen_(seen),
      rankers_(model, selection.byChoice),
      count_(std::min(selection.count, model.items.factors.rows)),
      includeSeen_(selection.includeSeen),
      blocked_(selection.blocked(model.items.factors.rows)) {}

Taste BatchRecommender::queryOf(Index user) const {
  return tasteOf(model_.users.bias[user],
                 (joinedUsers_ ? *joinedUsers_ : model_.users.factors)[user]);
}

Index BatchRecommender::usersAtOnce(const ThreadPool& pool) const {
  return std::max(std::min<Index>(65536 / std::max<Index>(count_, 1), 2048),
                  groupSize * pool.capacity());
}

Lists BatchRecommender::recommend(std::span<const Index> users, ThreadPool& pool) const {
  const auto userCount = static_cast<Index>(users.size());
  const std::size_t words = blocked_.size();
  std::vector<Candidate> best(sizeOf(userCount, count_));
  std::vector<Index> found(userCount);
  std::vector scratch(pool.capacity(), ScratchVector<std::uint32_t>(words * groupSize));
  pool.parallelFor((userCount + groupSize - 1) / groupSize, [&](Index group, Index thread) {
    // Those with no taste of their own go to another ranker.
    for (const bool personal : {true, false}) {
      std::array<Search, groupSize> searches;
      std::array<Index, groupSize> places{};
      Index count = 0;
      for (Index place = group * groupSize; place < std::min((group + 1) * groupSize, userCount);
           ++place) {
        const Taste taste = queryOf(users[place]);
        if (taste.factors.empty() == personal) continue;
        const Blocked blocked = std::span(scratch[thread]).subspan(count * words, words);
        std::ranges::copy(blocked_, blocked.begin());
        if (!includeSeen_) setBlocked(blocked, seen_[users[place]].columns, true);
        places[count] = place;
        searches[count++] = {.query = taste.factors,
                             .blocked = blocked,
                             .best = std::span(best).subspan(std::size_t{place} * count_, count_)};
      }
      if (count > 0) rankers_.of(personal).run(std::span(searches).first(count));
      for (Index each = 0; each < count; ++each)
        found[places[each]] = static_cast<Index>(searches[each].best.size());
    }
  });

  return listsOf(users, best, found);
}

Lists BatchRecommender::listsOf(std::span<const Index> users, std::span<const Candidate> best,
                                std::span<const Index> found) const {
  Lists lists;
  for (Index place = 0; place < users.size(); ++place) {
    const Taste taste = queryOf(users[place]);
    const Taste ofRating = tasteOf(model_, users[place]);
    const auto list = best.subspan(std::size_t{place} * count_, found[place]);
    for (const auto [itemPart, item] : list) {
      lists.items.push_back(item);
      lists.scores.push_back(model_.mean + taste.bias + itemPart);
      if (model_.kind == Kind::Ratings)
        lists.ratings.push_back(
            clip(model_, joinedUsers_ ? score(model_, ofRating, item) : lists.scores.back()));
    }
    lists.starts.push_back(static_cast<Index>(lists.items.size()));
    lists.personalized.push_back(
        isPersonal(model_, taste, list.empty() ? noIndex : list[0].row) ? 1 : 0);
  }
  return lists;
}

std::vector<float> predictAll(const NamedModel& model, const Ratings& rows, ThreadPool& pool) {
  const std::vector<Index> users = findAll(rows.users, model.users);
  const std::vector<Index> items = findAll(rows.items, model.items);
  const std::vector<Index> cuts = cutIntoRuns(rows.byUser, 4096, 8);
  std::vector<float> byUser(rows.byUser.size());
  pool.parallelFor(static_cast<Index>(cuts.size() - 1), [&](Index run, Index) {
    for (Index user = cuts[run]; user < cuts[run + 1]; ++user) {
      predictRow(model.parameters, users[user], rows.byUser[user], items,
                 &byUser[rows.byUser.starts[user]]);
    }
  });
  std::vector<float> ordered;
  ordered.reserve(byUser.size());
  forEachInSourceOrder(rows, [&](Index, Index entry) { ordered.push_back(byUser[entry]); });
  return ordered;
}

}  // namespace lowrank
