#include "core/model/recommender.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/model/aspects.h"
#include "core/model/check.h"
#include "core/model/choice.h"

namespace lowrank {
namespace {

Model checked(NamedModel& model) {
  if (!model.users.wellFormed() || !model.items.wellFormed()) {
    throw Error(ErrorCode::BadModel, "The model is damaged: its ids are cut off. Train it again.");
  }
  check(model.parameters, model.users.size(), model.items.size());
  return std::move(model.parameters);
}

Scores listOf(const std::vector<Candidate>& candidates, double offset, bool personalized) {
  Scores list;
  list.personalized = personalized;
  for (const auto [score, row] : candidates) {
    list.rows.push_back(row);
    list.scores.push_back(offset + score);
  }
  return list;
}

template <typename Part, typename... Arguments>
const Part& built(std::optional<Part>& part, const Arguments&... arguments) {
  return part ? *part : part.emplace(arguments...);
}

}  // namespace

Recommender::Recommender(NamedModel model)
    : model_(checked(model)), users_(model.users), items_(model.items) {
  if (users_.size() != model.users.size() || items_.size() != model.items.size()) {
    throw Error(ErrorCode::BadModel, "The model is damaged: it repeats an id. Train it again.");
  }
}

Prediction Recommender::predict(const Person& person, Index item, double share) const {
  const PersonalTaste taste(model_, person);
  return {.score = clip(model_, score(model_, *taste, item)),
          .personalized = item != noIndex && isPersonal(model_, *taste, item),
          .interval = share > 0 ? std::optional(taste.intervalOf(item, share)) : std::nullopt};
}

Explanation Recommender::explain(const Person& person, Index item, bool byChoice) const {
  const PersonalTaste taste(model_, person);
  Explanation parts{
      .score = score(model_, *taste, item),
      .mean = model_.mean,
      .userBias = taste->bias,
      .itemBias = item == noIndex ? model_.unknownItem : itemBiasesFor(model_, *taste)[item],
      .factors = std::vector<float>(model_.rank()),
      .choice = byChoice ? std::optional(taste.bonusOf(item)) : std::nullopt,
      .because = {}};
  if (item == noIndex || (taste->factors.empty() && !byChoice)) return parts;
  for (Index factor = 0; factor < taste->factors.size(); ++factor) {
    parts.factors[factor] = taste->factors[factor] * model_.items.factors[item][factor];
  }

  const FoldedHistory history(model_, person.items, person.values);
  std::vector<Candidate> reasons;
  for (const float contribution : history.contributionsTo(item, byChoice)) {
    reasons.push_back({.score = contribution, .row = history.ratings().items()[reasons.size()]});
  }
  std::ranges::sort(reasons, better);
  parts.because = listOf(reasons, 0, true);
  return parts;
}

Scores Recommender::recommend(const Person& person, const Selection& selection) {
  const PersonalTaste taste(model_, person);
  if (selection.byChoice) {
    const std::vector<float> query =
        joined(model_, taste->factors, taste.choice(), model_.choice.reach);
    const auto factors = tasteOf(0, query).factors;
    Scores list = listOf(select(built(itemRankersByChoice_, model_, true).of(!factors.empty()),
                                items_.size(), factors, selection, person.items),
                         model_.mean + taste->bias, !factors.empty());
    for (const Index item : list.rows)
      list.ratings.push_back(clip(model_, score(model_, *taste, item)));
    return list;
  }
  const Ranker& ranker = built(itemRankers_, model_, false).of(!taste->factors.empty());
  const std::vector<Candidate> best =
      select(ranker, items_.size(), taste->factors, selection, person.items);
  Scores list = listOf(best, model_.mean + taste->bias,
                       isPersonal(model_, *taste, best.empty() ? noIndex : best[0].row));
  if (model_.kind == Kind::Ratings) {
    for (const double unclipped : list.scores) list.ratings.push_back(clip(model_, unclipped));
  }
  return list;
}

Scores Recommender::similarItems(Index item, const Selection& selection) {
  return listOf(built(itemSimilarity_, model_.items).nearest(item, selection), 0, true);
}

Scores Recommender::similarUsers(Index user, const Selection& selection) {
  return listOf(built(userSimilarity_, model_.users).nearest(user, selection), 0, true);
}

Scores Recommender::audience(Index item, const std::vector<Index>& seenBy,
                             const Selection& selection) {
  const auto factors = model_.items.factors[item];
  std::vector<float> query(factors.begin(), factors.end());
  if (selection.byChoice) {
    if (!userRankerByChoice_) userRankerByChoice_ = rankerOfUsersByChoice(model_);
    query = joined(model_, factors, model_.choice.items.factors[item], 1);
  }
  const Ranker& ranker = selection.byChoice
                             ? *userRankerByChoice_
                             : built(userRanker_, model_.users.factors, model_.users.bias);
  return listOf(select(ranker, users_.size(), query, selection, seenBy),
                model_.mean + model_.items.bias[item], true);
}

Aspect Recommender::aspect(Index factor, Index count) const {
  return {.items = listOf(topRowsOf(model_, model_.items, factor, count), 0, true),
          .users = listOf(topRowsOf(model_, model_.users, factor, count), 0, true)};
}

}  // namespace lowrank
