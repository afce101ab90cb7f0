#include "core/model/recommender.h"

#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "core/base/error.h"
#include "core/model/fold_in.h"

namespace lowrank {
namespace {

Model checked(Model model, const IdList& users, const IdList& items) {
  if (!users.wellFormed() || !items.wellFormed()) {
    throw Error(ErrorCode::BadModel, "The model is damaged: its ids are cut off. Train it again.");
  }
  check(model, users.size(), items.size());
  return model;
}

void setFlags(std::vector<std::uint8_t>& flags, const std::vector<Index>& indices, bool value) {
  for (const Index index : indices) {
    if (index < flags.size()) flags[index] = value ? 1 : 0;
  }
}

}  // namespace

Recommender::Recommender(Model model, const IdList& users, const IdList& items)
    : model_(checked(std::move(model), users, items)),
      users_(users),
      items_(items),
      itemRanker_(model_.items) {
  if (users_.size() != users.size() || items_.size() != items.size()) {
    throw Error(ErrorCode::BadModel, "The model is damaged: it repeats an id. Train it again.");
  }
}

Taste Recommender::tasteOf(const Person& person, std::vector<float>& storage) const {
  // Sorted, so that the order of a history does not change the rounding.
  std::map<Index, float> latest;
  for (Index entry = 0; entry < person.values.size(); ++entry) {
    if (person.items[entry] != noIndex && !std::isnan(person.values[entry])) {
      latest[person.items[entry]] = person.values[entry];
    }
  }
  if (latest.empty()) return lowrank::tasteOf(model_, person.user);

  std::vector<Index> items;
  std::vector<float> values;
  for (const auto [item, value] : latest) {
    items.push_back(item);
    values.push_back(value);
  }
  storage = foldIn(model_, {.columns = items, .values = values});
  return {.bias = storage.back(), .factors = std::span(storage).first(model_.rank())};
}

Scores Recommender::scoreAll(const Taste& taste, std::vector<Index> items) const {
  Scores result;
  result.personalized = !taste.factors.empty();
  result.items = std::move(items);
  for (const Index item : result.items) {
    result.personalized = result.personalized && item != noIndex;
    result.scores.push_back(score(model_, taste, item));
    result.ratings.push_back(clip(model_, result.scores.back()));
  }
  return result;
}

Scores Recommender::predict(const Person& person, Index item) const {
  std::vector<float> storage;
  return scoreAll(tasteOf(person, storage), {item});
}

Scores Recommender::recommend(const Person& person, const Selection& selection) const {
  std::vector<std::uint8_t> eligible(items_.size(), selection.only ? 0 : 1);
  if (selection.only) setFlags(eligible, *selection.only, true);
  setFlags(eligible, selection.exclude, false);
  if (!selection.includeSeen) setFlags(eligible, person.items, false);

  std::vector<float> storage;
  const Taste taste = tasteOf(person, storage);
  return scoreAll(taste, itemRanker_.top(taste.factors, eligible, selection.count));
}

}  // namespace lowrank
