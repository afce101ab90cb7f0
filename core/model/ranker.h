#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/simd.h"
#include "core/model/model.h"

namespace lowrank {

// Finds the rows of one side with the highest `bias + factors·query`.
class Ranker {
 public:
  explicit Ranker(const Side& side);

  // Up to `count` of the rows whose `eligible` flag is set, best first. Of equals, the earlier row
  // comes first. An empty query ranks by bias.
  std::vector<Index> top(std::span<const float> query, std::span<const std::uint8_t> eligible,
                         Index count) const;

 private:
  // Rows are stored a tile at a time, transposed: SIMD then runs across rows, which suits any rank
  // and needs no horizontal sum.
  static constexpr Index tileVectors = 8;
  static constexpr Index tileRows = tileVectors * lanes;
  using Line = std::array<Float4, tileVectors>;

  LOWRANK_KERNEL bool scoreTile(Index tile, std::span<const float> query, float toBeat,
                                Line& scores) const;

  Index rows_;
  // The biases and then each factor.
  Index linesPerTile_;
  std::vector<Line> lines_;
};

}  // namespace lowrank
