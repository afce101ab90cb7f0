#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "core/base/matrix.h"

namespace lowrank {

// Minimises `Σ (target − features·x)² + xᵀ·penalty·x` through its normal equations.
class Ridge {
 public:
  explicit Ridge(const Matrix& penalty);

  void observe(std::span<const float> features, double target);

  // Adds to the first entries of the penalty's diagonal.
  void penalize(std::span<const float> diagonal);

  // A coefficient that nothing determines comes out as 0.
  std::vector<float> solve() const;

 private:
  // Only the lower triangle is kept up.
  Eigen::MatrixXd gram_;
  Eigen::VectorXd moment_;
};

}  // namespace lowrank
