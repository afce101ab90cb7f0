#include "core/train/bayes/summary.h"

#include <cmath>
#include <vector>

namespace lowrank::bayes {
namespace {

// Each side's factors take the square root of the ratings' deviation.
Side centeredSide(const Chain& chain, const Chain& opposite, Index rank, double deviation) {
  const Index rows = chain.mean().rows;
  const std::vector<float>& center = chain.meanPrior().mean;
  const std::vector<float>& oppositeCenter = opposite.meanPrior().mean;
  const auto scale = static_cast<float>(deviation);
  const float root = std::sqrt(scale);
  Side side{.bias = std::vector<float>(rows),
            .factors = zeros(rows, rank),
            .variance = zeros(rows, rank)};
  for (Index row = 0; row < rows; ++row) {
    const auto mean = chain.mean()[row];
    const auto variance = chain.variance()[row];
    const auto factorsOut = side.factors[row];
    const auto varianceOut = side.variance[row];
    float bias = mean[biasColumn(rank)] - center[biasColumn(rank)];
    for (Index factor = 0; factor < rank; ++factor) {
      const float centered = mean[factor] - center[factor];
      bias += centered * oppositeCenter[factor];
      factorsOut[factor] = centered * root;
      varianceOut[factor] = variance[factor] * scale;
    }
    side.bias[row] = bias * scale;
  }
  return side;
}

// The users' prior over the noise precision, in the centred coordinates. There a user's sampled
// bias is the model's bias less `factors·itemCenter`, which ties the bias to the factors.
Matrix foldInPenalty(const Prior& users, const Prior& items, Index rank, double noisePrecision,
                     double deviation) {
  std::vector<double> tie(rank + 1, 1);
  for (Index factor = 0; factor < rank; ++factor) {
    tie[factor] = -items.mean[factor] * std::sqrt(deviation);
  }
  Matrix penalty = zeros(rank + 1, rank + 1);
  for (Index row = 0; row <= rank; ++row) {
    for (Index column = 0; column <= rank; ++column) {
      double value = users.precision[biasColumn(rank)] * tie[row] * tie[column];
      if (row == column && row < rank) value += users.precision[row] * deviation;
      penalty[row][column] = static_cast<float>(value / noisePrecision);
    }
  }
  return penalty;
}

}  // namespace

Model summarize(const Chain& users, const Chain& items, Index rank, double noisePrecision,
                const TrainingData& data) {
  const Prior& userPrior = users.meanPrior();
  const Prior& itemPrior = items.meanPrior();
  double center = userPrior.mean[biasColumn(rank)] + itemPrior.mean[biasColumn(rank)];
  for (Index factor = 0; factor < rank; ++factor) {
    center += userPrior.mean[factor] * itemPrior.mean[factor];
  }
  Model model;
  model.mean = data.mean + data.deviation * center;
  model.users = centeredSide(users, items, rank, data.deviation);
  model.items = centeredSide(items, users, rank, data.deviation);
  model.penalty = foldInPenalty(userPrior, itemPrior, rank, noisePrecision, data.deviation);
  return model;
}

}  // namespace lowrank::bayes
