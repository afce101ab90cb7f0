#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/data/id_map.h"
#include "core/model/model.h"
#include "core/model/predict.h"
#include "core/model/ranker.h"

namespace lowrank {

// Whom an answer is for: a user of the model, a history, or with neither, anyone.
struct Person {
  Index user = noIndex;
  // The items that the person has had. Those the model lacks are `noIndex`.
  std::vector<Index> items;
  // A history's rating of each of `items`, NaN for none. Of an item's ratings the last counts.
  std::vector<float> values;
};

struct Selection {
  Index count = 0;
  bool includeSeen = false;
  std::vector<Index> exclude;
  std::optional<std::vector<Index>> only;
};

struct Scores {
  // Whether anything but biases went into them.
  bool personalized = false;
  std::vector<Index> items;
  std::vector<double> scores;
  // The scores clipped to the range.
  std::vector<double> ratings;
};

// Answers questions from one model, whatever method trained it.
class Recommender {
 public:
  Recommender(Model model, const IdList& users, const IdList& items);

  const IdMap& users() const { return users_; }
  const IdMap& items() const { return items_; }

  Scores predict(const Person& person, Index item) const;
  Scores recommend(const Person& person, const Selection& selection) const;

 private:
  // A folded-in taste points into `storage`.
  Taste tasteOf(const Person& person, std::vector<float>& storage) const;
  Scores scoreAll(const Taste& taste, std::vector<Index> items) const;

  Model model_;
  IdMap users_;
  IdMap items_;
  Ranker itemRanker_;
};

}  // namespace lowrank
