#include "core/train/bayes/prior.h"

#include <algorithm>
#include <cmath>

namespace lowrank::bayes {

void drawPrior(const Moments& moments, Random& random, float& mean, float& precision) {
  const double weight = moments.count + Hyperprior::weight;
  const double center = moments.sum / weight;
  const double scatter = std::max(0.0, moments.squares - moments.sum * center);
  const double drawn =
      random.gamma(Hyperprior::shape + moments.count / 2) / (Hyperprior::rate + scatter / 2);
  precision = static_cast<float>(drawn);
  mean = static_cast<float>(center + random.normal() / std::sqrt(weight * drawn));
}

float drawNoisePrecision(double squaredError, Index count, Random& random) {
  return static_cast<float>(random.gamma(1 + count / 2.0) / (1 + squaredError / 2));
}

}  // namespace lowrank::bayes
