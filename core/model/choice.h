#pragma once

// Ranking by choice: a score is the predicted rating plus `reach × c·d`, where `c` and `d` are the
// user's and the item's factors in the model of who rated what.

#include <span>
#include <vector>

#include "core/model/predict.h"
#include "core/model/ranker.h"

namespace lowrank {

// Divides by `√(‖factors‖² + softness²)`, and returns that factor. Long rows come out about as long
// as each other, so that a short history is not drowned by its ratings, or a long one the reverse.
float soften(std::span<float> factors, float softness);

// Moves a softened row towards the average user's, the more the fewer items it rests on, and
// returns the share that stays. Without this, a list for one rating is worse than the list for
// anyone.
float leanOnAverage(std::span<float> factors, const Choice& choice, Index count);

// The factors of rating and then those of choice, the latter times `scale`.
std::vector<float> joined(const Model& model, std::span<const float> ofRating,
                          std::span<const float> ofChoice, float scale);

// The users' factors, joined as the queries for their items.
Matrix usersByChoice(const Model& model);

Ranker rankerOfItemsByChoice(const Model& model);
Ranker rankerOfUsersByChoice(const Model& model);

// The items' scores for someone of whom nothing is known.
std::vector<float> popularityByChoice(const Model& model);

}  // namespace lowrank
