#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/base/matrix.h"
#include "core/base/scratch_vector.h"
#include "core/base/simd.h"
#include "core/data/sparse_rows.h"

namespace lowrank {

// The weight of a pair that occurred `count` times. Less than once weighs as once.
inline float weightOfCount(float count, float confidence) {
  return count > 1 && confidence > 0 ? 1 + confidence * std::log(count) : 1;
}

// The matrix `diag(diagonal + shift) + Σ w·q·qᵀ`, over one row's weights `w` and opposite rows `q`.
struct RowSystem {
  SparseRow weights;
  const Matrix& opposite;
  // One for each of `opposite`'s columns.
  std::span<const float> diagonal;
  float shift;
};

// Solves such systems by conjugate gradients, in O(entries × factors) a step. With the diagonal as
// the preconditioner, a few steps are enough. It holds one thread's scratch space.
class RowSolver {
 public:
  explicit RowSolver(Index width);

  // Replaces the right-hand side `b` with the solution `x`, and returns `b·x`. It stops when the
  // preconditioned residual is `tolerance` times what it was.
  LOWRANK_KERNEL float solve(const RowSystem& system, std::span<float> vector, float tolerance);

 private:
  ScratchVector<Float4> scratch_;
};

}  // namespace lowrank
