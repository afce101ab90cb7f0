#pragma once

#include <limits>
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
  // How many training rows each had. Empty if unknown.
  std::vector<Index> counts;
};

// How a new user's `x` is found from a history. With no penalty, it is not.
//
// For ratings `x` is the factors and then the bias, and it minimises `Σ error² + xᵀ·penalty·x`,
// with the penalty times the number of ratings `n` if `perEntry` is 1. For events `x` is the
// factors, and it minimises `Σ weight·(x·q − 1)² + xᵀ·penalty·x + perEntry·n·‖x‖²`.
struct FoldInRule {
  // Square; or for events one row, which is its diagonal.
  Matrix penalty;
  float perEntry = 0;
  float confidence = 0;
  // For a square penalty of events: it holds each item's `q·qᵀ` so many times.
  float unobservedWeight = 0;
};

// Every method ends as `mean + userBias + itemBias + P·Qᵀ`. A user or item that the model has not
// seen counts as all zeros.
struct Model {
  Kind kind = Kind::Ratings;
  Range range{.low = -std::numeric_limits<double>::infinity(),
              .high = std::numeric_limits<double>::infinity()};
  double mean = 0;
  Side users;
  Side items;
  FoldInRule foldIn;
  // For events, what stands in for the item biases where nothing is known of someone's taste.
  std::vector<float> popularity;

  Index rank() const { return items.factors.columns; }
};

// A model with the ids of its rows.
struct NamedModel {
  Model parameters;
  IdList users;
  IdList items;
};

// Throws unless the parts fit each other and are finite, so that no query can read out of bounds or
// give NaN.
void check(const Model& model, Index userCount, Index itemCount);

// These entries of an optional part, with zeros for `noIndex`.
template <typename Value>
std::vector<Value> selectValues(const std::vector<Value>& values, const std::vector<Index>& rows) {
  std::vector<Value> selected(values.empty() ? 0 : rows.size());
  for (std::size_t row = 0; row < selected.size(); ++row) {
    if (rows[row] != noIndex) selected[row] = values[rows[row]];
  }
  return selected;
}

// These rows of a side, in this order, with zeros for `noIndex`.
Side selectRows(const Side& side, const std::vector<Index>& rows);

}  // namespace lowrank
