#pragma once

#include <vector>

#include "core/base/index.h"
#include "core/base/matrix.h"
#include "core/data/ratings.h"

namespace lowrank {

// What a model knows of its users, or of its items.
struct Side {
  std::vector<float> bias;
  Matrix factors;
  // The posterior variance of each factor. Empty unless the method is Bayesian.
  Matrix variance;
};

// Every method ends as `mean + userBias + itemBias + P·Qᵀ`. A user or item that the model has not
// seen counts as all zeros.
struct Model {
  Range range;
  double mean = 0;
  Side users;
  Side items;
  // The fold-in rule: a new user's factors and bias `x` cost `xᵀ·penalty·x` beside their squared
  // errors.
  Matrix penalty;

  Index rank() const { return items.factors.columns; }
};

// Throws unless the parts fit each other and are finite, so that no query can read out of bounds or
// give NaN.
void check(const Model& model, Index userCount, Index itemCount);

}  // namespace lowrank
