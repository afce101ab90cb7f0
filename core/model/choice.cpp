#include "core/model/choice.h"

#include <algorithm>
#include <cmath>

namespace lowrank {
namespace {

LOWRANK_KERNEL void join(std::span<const float> ofRating, std::span<const float> ofChoice,
                         float scale, Index rank, std::span<float> result) {
  std::ranges::copy(ofRating, result.begin());
  std::ranges::transform(ofChoice, result.begin() + rank,
                         [scale](float value) { return value * scale; });
}

Ranker::RowWriter joinedRows(const Side& ofRating, const Side& ofChoice, float scale) {
  return [&, scale](Index row, std::span<float> factors) {
    join(ofRating.factors[row], ofChoice.factors[row], scale, ofRating.factors.columns, factors);
  };
}

Ranker::RowWriter joinedUsers(const Model& model) {
  return joinedRows(model.users, model.choice.users, model.choice.reach);
}

Index joinedRank(const Model& model) { return model.rank() + model.choice.rank(); }

}  // namespace

float soften(std::span<float> factors, float softness) {
  const auto scale =
      static_cast<float>(1 / std::sqrt(dot(factors, factors) + double{softness} * softness));
  for (float& value : factors) value *= scale;
  return scale;
}

float leanOnAverage(std::span<float> factors, const Choice& choice, Index count) {
  const float own = static_cast<float>(count) / static_cast<float>(count + 2);
  for (Index factor = 0; factor < factors.size(); ++factor)
    factors[factor] = std::lerp(choice.average[factor], factors[factor], own);
  return own;
}

std::vector<float> joined(const Model& model, std::span<const float> ofRating,
                          std::span<const float> ofChoice, float scale) {
  std::vector<float> factors(joinedRank(model));
  join(ofRating, ofChoice, scale, model.rank(), factors);
  return factors;
}

Matrix usersByChoice(const Model& model) {
  Matrix users = zeros(model.users.factors.rows, joinedRank(model));
  const Ranker::RowWriter write = joinedUsers(model);
  for (Index user = 0; user < users.rows; ++user) write(user, users[user]);
  return users;
}

Ranker rankerOfItemsByChoice(const Model& model) {
  const Choice& choice = model.choice;
  return {joinedRank(model),
          joinedRows(model.items, choice.items, 1),
          model.items.bias,
          {.columns = choice.rank(), .length = choice.reach}};
}

Ranker rankerOfUsersByChoice(const Model& model) {
  return {joinedRank(model), joinedUsers(model), model.users.bias};
}

std::vector<float> popularityByChoice(const Model& model) {
  std::vector<float> scores = model.items.bias;
  for (Index item = 0; item < scores.size(); ++item)
    scores[item] += model.choice.reach * model.choice.popularity[item];
  return scores;
}

}  // namespace lowrank
