#pragma once

#include <Eigen/Core>

#include "core/base/matrix.h"

#if defined(__wasm__) && !defined(EIGEN_VECTORIZE)
#error "Eigen would be scalar: compile with -msimd128 -msse4.2."
#endif

namespace lowrank {

using RowMajorMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline auto asEigen(Matrix& matrix) {
  return RowMajorMatrix::Map(matrix.values.data(), matrix.rows, matrix.columns);
}

inline auto asEigen(const Matrix& matrix) {
  return RowMajorMatrix::Map(matrix.values.data(), matrix.rows, matrix.columns);
}

}  // namespace lowrank
