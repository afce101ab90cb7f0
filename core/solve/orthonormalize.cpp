#include "core/solve/orthonormalize.h"

#include <Eigen/Eigenvalues>
#include <cmath>

#include "core/base/eigen.h"

namespace lowrank {

void orthonormalize(Matrix& matrix) {
  auto columns = asEigen(matrix);
  // In doubles, since the Gram matrix squares the spread of the singular values.
  const Eigen::MatrixXd wide = columns.cast<double>();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(wide.transpose() * wide);
  const Eigen::VectorXd squares = solver.eigenvalues().reverse();
  Eigen::MatrixXd rotation = solver.eigenvectors().rowwise().reverse();
  for (Eigen::Index column = 0; column < rotation.cols(); ++column) {
    const bool distinct = squares[column] > 1e-12 * squares[0];
    rotation.col(column) *= distinct ? 1 / std::sqrt(squares[column]) : 0;
  }
  const Eigen::MatrixXd rotated = wide * rotation;
  columns = rotated.cast<float>();
}

}  // namespace lowrank
