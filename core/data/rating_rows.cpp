#include "core/data/rating_rows.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lowrank {
namespace {

// Takes the column by value, so that each is freed before the next is copied.
template <typename Value>
std::vector<Value> scatter(std::deque<Value> column, const Ratings& ratings) {
  if (ratings.sequence.empty() || column.empty()) return {column.begin(), column.end()};
  std::vector<Value> grouped(column.size());
  auto next = column.begin();
  forEachInSourceOrder(ratings, [&](Index, Index entry) { grouped[entry] = *next++; });
  return grouped;
}

// Numbers anew, in order of first use, the ids that are asked for.
class Renumbering {
 public:
  explicit Renumbering(const IdList& ids) : old_(ids), indices_(ids.size(), noIndex) {}

  Index operator()(Index old) {
    if (indices_[old] == noIndex) {
      indices_[old] = used_.size();
      used_.append(old_[old]);
    }
    return indices_[old];
  }

  IdList used() && { return std::move(used_); }

 private:
  const IdList& old_;
  std::vector<Index> indices_;
  IdList used_;
};

}  // namespace

Ratings groupByUser(RatingRows rows, IdList users, IdList items) {
  Ratings ratings;
  ratings.byUser.columnCount = items.size();
  std::vector<Index>& starts = ratings.byUser.starts;
  starts.resize(users.size() + 1);
  for (const Index user : rows.users) ++starts[user + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  if (!std::ranges::is_sorted(rows.users)) {
    ratings.sequence.assign(rows.users.begin(), rows.users.end());
  }
  rows.users = {};
  ratings.byUser.columns = scatter(std::move(rows.items), ratings);
  ratings.byUser.values = scatter(std::move(rows.values), ratings);
  ratings.times = scatter(std::move(rows.times), ratings);
  ratings.users = std::move(users);
  ratings.items = std::move(items);
  return ratings;
}

Ratings selectEntries(const Ratings& ratings, const std::vector<bool>& flags, bool wanted) {
  Renumbering users(ratings.users);
  Renumbering items(ratings.items);
  RatingRows rows;
  forEachInSourceOrder(ratings, [&](Index user, Index entry) {
    if (flags[entry] != wanted) return;
    rows.users.push_back(users(user));
    rows.items.push_back(items(ratings.byUser.columns[entry]));
    rows.values.push_back(ratings.byUser.values[entry]);
    if (!ratings.times.empty()) rows.times.push_back(ratings.times[entry]);
  });
  Ratings selected = groupByUser(std::move(rows), std::move(users).used(), std::move(items).used());
  selected.kind = ratings.kind;
  selected.range = ratings.range;
  return selected;
}

}  // namespace lowrank
