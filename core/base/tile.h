#pragma once

// The one dense kernel, behind ranking, Gram matrices and rotations. In WebAssembly it is about
// half as fast again as Eigen's product, and a result never depends on how the work is blocked.

#include <array>
#include <cstddef>

#include "core/base/simd.h"

namespace lowrank {

inline constexpr Index tileWidth = 16;

// Sixteen columns of one row of a matrix. A tile is a run of these.
struct alignas(64) Line {
  std::array<Float4, tileWidth / lanes> vectors{};

  float at(Index column) const { return vectors[column / lanes][column % lanes]; }
  void set(Index column, float value) { vectors[column / lanes][column % lanes] = value; }
  const float* data() const { return reinterpret_cast<const float*>(vectors.data()); }
};

constexpr Index tilesFor(Index columns) { return (columns + tileWidth - 1) / tileWidth; }

// Adds `Σ weights[n][k × stride] × tile[k]` to each `totals[n]`, in order of `k`. Two at a time
// fill the registers.
template <Index count, Index stride = 1>
[[gnu::always_inline]] inline void addProducts(std::array<const float*, count> weights,
                                               const Line* tile, Index depth,
                                               std::array<Line, count>& totals) {
  for (const Line* end = tile + depth; tile != end; ++tile) {
    for (Index row = 0; row < count; ++row) {
      const Float4 weight = broadcast(*weights[row]);
      weights[row] += stride;
      for (Index vector = 0; vector < tileWidth / lanes; ++vector) {
        totals[row].vectors[vector] += weight * tile->vectors[vector];
      }
    }
  }
}

}  // namespace lowrank
