#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/index.h"

namespace lowrank {

// Dense and row-major.
struct Matrix {
  Index rows = 0;
  Index columns = 0;
  std::vector<float> values;

  std::span<float> operator[](Index row) {
    return {values.data() + std::size_t{row} * columns, columns};
  }
  std::span<const float> operator[](Index row) const {
    return {values.data() + std::size_t{row} * columns, columns};
  }
};

// Throws std::bad_alloc also where the size would overflow a 32-bit `size_t`.
Matrix zeros(Index rows, Index columns);

// The Euclidean length.
float lengthOf(std::span<const float> vector);

}  // namespace lowrank
