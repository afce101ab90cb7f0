#include "core/model/predict.h"

#include <algorithm>

namespace lowrank {

Taste tasteOf(const Model& model, Index user) {
  if (user == noIndex) return {};
  return {.bias = model.users.bias[user], .factors = model.users.factors[user]};
}

double score(const Model& model, const Taste& taste, Index item) {
  // Summed in the order that Ranker uses in each lane, so that the two agree to the bit.
  float itemPart = 0;
  if (item != noIndex) {
    const auto factors = model.items.factors[item];
    itemPart = model.items.bias[item];
    for (Index factor = 0; factor < taste.factors.size(); ++factor) {
      itemPart += taste.factors[factor] * factors[factor];
    }
  }
  return model.mean + taste.bias + itemPart;
}

double clip(const Model& model, double score) {
  return std::clamp(score, model.range.low, model.range.high);
}

}  // namespace lowrank
