#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/thread_pool.h"
#include "core/data/ratings.h"
#include "core/model/item_rankers.h"
#include "core/model/predict.h"
#include "core/model/selection.h"

namespace lowrank {

// Several users' lists, end to end. List `n` spans `starts[n]` to `starts[n + 1]`.
struct Lists {
  std::vector<Index> starts{0};
  std::vector<Index> items;
  std::vector<double> scores;
  // For a model of ratings, the prediction for each.
  std::vector<double> ratings;
  std::vector<std::uint8_t> personalized;
};

// Gives many users the lists that `Recommender` would give them one by one.
class BatchRecommender {
 public:
  // `seen` holds the model's training rows.
  BatchRecommender(const Model& model, const SparseRows& seen, const Selection& selection);

  // So many users' lists take about a megabyte, or are enough to keep the threads busy.
  Index usersAtOnce(const ThreadPool& pool) const;

  Lists recommend(std::span<const Index> users, ThreadPool& pool) const;

 private:
  Taste queryOf(Index user) const;
  Lists listsOf(std::span<const Index> users, std::span<const Candidate> best,
                std::span<const Index> found) const;

  const Model& model_;
  // For lists by choice.
  std::optional<Matrix> joinedUsers_;
  const SparseRows& seen_;
  ItemRankers rankers_;
  Index count_;
  bool includeSeen_;
  std::vector<std::uint32_t> blocked_;
};

// The clipped prediction for each row, in the order of its source.
std::vector<float> predictAll(const NamedModel& model, const Ratings& rows, ThreadPool& pool);

}  // namespace lowrank
