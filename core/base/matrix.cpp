#include "core/base/matrix.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <new>

#include "core/base/simd.h"

namespace lowrank {

Matrix zeros(Index rows, Index columns) {
  const std::uint64_t size = std::uint64_t{rows} * columns;
  if (size > std::vector<float>().max_size()) throw std::bad_alloc();
  return {.rows = rows, .columns = columns, .values = std::vector<float>(size)};
}

LOWRANK_KERNEL float lengthOf(std::span<const float> vector) {
  // Doubles, since the squares of small floats would vanish; four, since one would wait on itself.
  std::array<double, lanes> squares{};
  for (; vector.size() >= lanes; vector = vector.subspan(lanes)) {
    for (Index lane = 0; lane < lanes; ++lane) squares[lane] += double{vector[lane]} * vector[lane];
  }
  for (const double value : vector) squares[0] += value * value;
  return static_cast<float>(std::sqrt(squares[0] + squares[1] + squares[2] + squares[3]));
}

}  // namespace lowrank
