#pragma once

#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/base/simd.h"

namespace lowrank::bayes {

// A row of the sampler is its factors, zeros up to a whole vector, and a vector that starts with
// its bias.
constexpr Index biasColumn(Index rank) { return padded(rank); }
constexpr Index rowWidth(Index rank) { return padded(rank) + lanes; }

// The normal prior that one side's rows share, by column.
struct Prior {
  std::vector<float> mean;
  std::vector<float> precision;
};

// The count, sum and sum of squares of one column over a side's rows.
struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;
};

// λ ~ Gamma(shape, rate) and μ ~ Normal(0, 1 / (weight × λ)). Worth a row or two of data, it
// expects a factor's deviation to be near a fifth of the ratings'.
struct Hyperprior {
  static constexpr double shape = 1;
  static constexpr double rate = 0.05;
  static constexpr double weight = 1;
};

// Draws one column's mean and precision from their normal-gamma conditional.
void drawPrior(const Moments& moments, Random& random, float& mean, float& precision);

// Draws α given the squared error of `count` ratings, under a Gamma(1, 1) prior.
float drawNoisePrecision(double squaredError, Index count, Random& random);

}  // namespace lowrank::bayes
