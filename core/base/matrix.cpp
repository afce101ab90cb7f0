#include "core/base/matrix.h"

#include <cstdint>
#include <new>

namespace lowrank {

Matrix zeros(Index rows, Index columns) {
  const std::uint64_t size = std::uint64_t{rows} * columns;
  if (size > std::vector<float>().max_size()) throw std::bad_alloc();
  return {.rows = rows, .columns = columns, .values = std::vector<float>(size)};
}

}  // namespace lowrank
