#include "core/train/bayes/summary.h"

#include <algorithm>
#include <vector>

namespace lowrank::bayes {
namespace {

Side centeredSide(const Chain& chain, const Chain& opposite, Index rank) {
  const Index rows = chain.mean().rows;
  const std::vector<float>& center = chain.meanPrior().mean;
  const std::vector<float>& oppositeCenter = opposite.meanPrior().mean;
  Side side{.bias = std::vector<float>(rows),
            .factors = zeros(rows, rank),
            .variance = zeros(rows, rank),
            .counts = {}};
  for (Index row = 0; row < rows; ++row) {
    const auto mean = chain.mean()[row];
    const auto factors = side.factors[row];
    float bias = mean[biasColumn(rank)] - center[biasColumn(rank)];
    for (Index factor = 0; factor < rank; ++factor) {
      factors[factor] = mean[factor] - center[factor];
      bias += factors[factor] * oppositeCenter[factor];
    }
    side.bias[row] = bias;
    std::ranges::copy(chain.variance()[row].first(rank), side.variance[row].begin());
  }
  return side;
}

// The users' prior over the noise precision, in the centred coordinates. There a user's sampled
// bias is the model's bias less `factors·itemCenter`, which ties the bias to the factors.
Matrix foldInPenalty(const Prior& users, const Prior& items, Index rank, float noisePrecision) {
  const auto tie = [&](Index column) { return column < rank ? -items.mean[column] : 1; };
  Matrix penalty = zeros(rank + 1, rank + 1);
  for (Index row = 0; row <= rank; ++row) {
    for (Index column = 0; column <= rank; ++column) {
      const float own = row == column && row < rank ? users.precision[row] : 0;
      penalty[row][column] =
          (own + users.precision[biasColumn(rank)] * (tie(row) * tie(column))) / noisePrecision;
    }
  }
  return penalty;
}

}  // namespace

Model summarize(const Chain& users, const Chain& items, Index rank, float noisePrecision) {
  const Prior& userPrior = users.meanPrior();
  const Prior& itemPrior = items.meanPrior();
  Model model;
  model.mean = userPrior.mean[biasColumn(rank)] + itemPrior.mean[biasColumn(rank)];
  for (Index factor = 0; factor < rank; ++factor) {
    model.mean += userPrior.mean[factor] * itemPrior.mean[factor];
  }
  model.users = centeredSide(users, items, rank);
  model.items = centeredSide(items, users, rank);
  model.foldIn.penalty = foldInPenalty(userPrior, itemPrior, rank, noisePrecision);
  return model;
}

}  // namespace lowrank::bayes
