#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/base/matrix.h"
#include "core/base/tile.h"

namespace lowrank {

// One bit for each row, set if a search may not return it.
using Blocked = std::span<std::uint32_t>;

constexpr Index wordsFor(Index rows) { return (rows + 31) / 32; }

// Indices past the end, such as `noIndex`, are ignored.
void setBlocked(Blocked blocked, std::span<const Index> rows, bool value);

struct Candidate {
  float score;
  Index row;
};

inline constexpr auto better = [](const Candidate& left, const Candidate& right) {
  return left.score != right.score ? left.score > right.score : left.row < right.row;
};

// One search, in memory that its caller owns.
struct Search {
  // Empty to rank by bias alone.
  std::span<const float> query;
  Blocked blocked;
  // As long as the count wanted. The ranker shortens it to those found, and sorts them best first.
  std::span<Candidate> best;
};

// Finds the rows with the highest `bias + factors·query`. Of equals, the earlier row comes first.
//
// Rows are kept in tiles, transposed, so that SIMD runs across rows. Long rows come first, and a
// tile whose rows are too short to reach the list is skipped, which changes no result.
class Ranker {
 public:
  // So many searches share each tile while it is in cache.
  static constexpr Index mostSearches = 32;

  // The last columns of rows that join two models' factors. Their lengths are bounded apart from
  // the others', since a query is long there, and a rare item short.
  struct Tail {
    Index columns;
    // Of a typical query's.
    float length;
  };

  // Writes a row's factors. Rows that are made for ranking alone thus need no matrix of their own.
  using RowWriter = std::function<void(Index row, std::span<float> factors)>;

  Ranker(const Matrix& factors, std::span<const float> bias, Tail tail = {});
  Ranker(Index columns, const RowWriter& write, std::span<const float> bias, Tail tail = {});

  // The queries must all be empty, or none.
  LOWRANK_KERNEL void run(std::span<Search> searches) const;

 private:
  struct Lengths {
    float head;
    float tail;
  };
  struct Tile {
    float largestBias;
    Lengths longest;
  };
  struct Progress;

  Lengths lengthsOf(std::span<const float> row) const;
  void pack(std::span<const float> factors, float bias, Index place, Lengths lengths);
  template <Index count>
  void scoreTile(Index tile, std::array<Progress*, count> searches) const;

  // The biases and then each factor.
  Index linesPerTile_;
  Index tailColumns_;
  // The row at each place of the tiles.
  std::vector<Index> order_;
  std::vector<Tile> tiles_;
  std::vector<Line> lines_;
};

}  // namespace lowrank
