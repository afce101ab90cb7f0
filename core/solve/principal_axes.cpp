#include "core/solve/principal_axes.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "core/base/eigen.h"
#include "core/base/scratch_vector.h"
#include "core/base/tile.h"

namespace lowrank {
namespace {

// A tile of this many lines stays in the first-level cache.
constexpr Index blockRows = 128;

// Adds a block of rows to the tiles on and above the diagonal. `gram` has `tiles` lines a row.
LOWRANK_KERNEL void addToGram(const Matrix& matrix, Index first, Index count, Line* packed,
                              Line* gram) {
  const Index tiles = tilesFor(matrix.columns);
  for (Index row = 0; row < count; ++row) {
    const auto values = matrix[first + row];
    for (Index tile = 0; tile < tiles; ++tile) {
      const auto rest = values.subspan(std::size_t{tile} * tileWidth);
      Line& line = packed[tile * blockRows + row];
      if (rest.size() >= tileWidth) {
        std::memcpy(line.vectors.data(), rest.data(), sizeof line);
      } else {
        for (Index column = 0; column < rest.size(); ++column) line.set(column, rest[column]);
      }
    }
  }
  for (Index tile = 0; tile < tiles; ++tile) {
    for (Index row = 0; row < std::min((tile + 1) * tileWidth, matrix.columns); row += 2) {
      const float* weights =
          packed[std::size_t{row / tileWidth} * blockRows].data() + row % tileWidth;
      Line& upper = gram[row * tiles + tile];
      Line& lower = gram[(row + 1) * tiles + tile];
      std::array totals{upper, lower};
      addProducts<2, tileWidth>({weights, weights + 1}, &packed[std::size_t{tile} * blockRows],
                                count, totals);
      upper = totals[0];
      lower = totals[1];
    }
  }
}

// Multiplies a block of rows, in place, by a matrix that is packed as tiles of `rank` lines.
LOWRANK_KERNEL void rotateBlock(Matrix& matrix, Index first, Index count, const Line* rotation,
                                Line* result) {
  const Index rank = matrix.columns;
  const Index tiles = tilesFor(matrix.columns);
  for (Index tile = 0; tile < tiles; ++tile) {
    for (Index row = 0; row < count; row += 2) {
      std::array<Line, 2> totals{};
      const Index next = std::min(row + 1, count - 1);
      addProducts<2>({matrix[first + row].data(), matrix[first + next].data()},
                     rotation + std::size_t{tile} * rank, rank, totals);
      result[row * tiles + tile] = totals[0];
      result[next * tiles + tile] = totals[1];
    }
  }
  for (Index row = 0; row < count; ++row) {
    std::copy_n(result[std::size_t{row} * tiles].data(), matrix.columns,
                matrix[first + row].data());
  }
}

std::vector<ScratchVector<Line>> scratchFor(const Matrix& matrix, const ThreadPool& pool) {
  return {pool.capacity(), ScratchVector<Line>(std::size_t{tilesFor(matrix.columns)} * blockRows)};
}

}  // namespace

Matrix gramOf(const Matrix& matrix, ThreadPool& pool) {
  const Index tiles = tilesFor(matrix.columns);
  const Index blocks = (matrix.rows + blockRows - 1) / blockRows;
  // A count that no thread count changes, so that the rounding stays the same.
  const Index runs = std::clamp<Index>(blocks / 4, 1, 16);
  std::vector partial(runs, ScratchVector<Line>(std::size_t{tiles} * tiles * tileWidth));
  auto scratch = scratchFor(matrix, pool);
  pool.parallelFor(runs, [&](Index run, Index thread) {
    for (Index block = blocks * run / runs; block < blocks * (run + 1) / runs; ++block) {
      const Index first = block * blockRows;
      addToGram(matrix, first, std::min(blockRows, matrix.rows - first), scratch[thread].data(),
                partial[run].data());
    }
  });

  Matrix gram = zeros(matrix.columns, matrix.columns);
  for (Index row = 0; row < gram.rows; ++row) {
    const auto totals = gram[row];
    for (const auto& sums : partial) {
      const float* values = sums[std::size_t{row} * tiles].data();
      for (Index column = row; column < gram.columns; ++column) totals[column] += values[column];
    }
    for (Index column = 0; column < row; ++column) totals[column] = gram[column][row];
  }
  return gram;
}

std::vector<float> rotateToPrincipalAxes(Matrix& matrix, ThreadPool& pool) {
  const Index rank = matrix.columns;
  const Matrix gram = gramOf(matrix, pool);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(asEigen(gram));
  std::vector<float> squares(rank);
  std::vector<Line> rotation(std::size_t{tilesFor(matrix.columns)} * rank);
  for (Index axis = 0; axis < rank; ++axis) {
    squares[axis] = std::max(0.0F, solver.eigenvalues()[rank - 1 - axis]);
    for (Index row = 0; row < rank; ++row) {
      rotation[axis / tileWidth * rank + row].set(axis % tileWidth,
                                                  solver.eigenvectors()(row, rank - 1 - axis));
    }
  }
  auto scratch = scratchFor(matrix, pool);
  pool.parallelFor((matrix.rows + blockRows - 1) / blockRows, [&](Index block, Index thread) {
    const Index first = block * blockRows;
    rotateBlock(matrix, first, std::min(blockRows, matrix.rows - first), rotation.data(),
                scratch[thread].data());
  });
  return squares;
}

}  // namespace lowrank
