#include "core/solve/ridge.h"

#include <Eigen/Cholesky>

#include "core/base/eigen.h"

namespace lowrank {
namespace {

Eigen::VectorXd widened(std::span<const float> values) {
  return Eigen::VectorXf::Map(values.data(), std::ssize(values)).cast<double>();
}

}  // namespace

Ridge::Ridge(const Matrix& penalty)
    : gram_(asEigen(penalty).cast<double>()), moment_(Eigen::VectorXd::Zero(penalty.rows)) {}

void Ridge::observe(std::span<const float> features, double target) {
  const Eigen::VectorXd row = widened(features);
  gram_.selfadjointView<Eigen::Lower>().rankUpdate(row);
  moment_ += target * row;
}

void Ridge::penalize(std::span<const float> diagonal) {
  gram_.diagonal().head(std::ssize(diagonal)) += widened(diagonal);
}

std::vector<float> Ridge::solve() const {
  const Eigen::VectorXf solution = gram_.ldlt().solve(moment_).cast<float>();
  return {solution.begin(), solution.end()};
}

}  // namespace lowrank
