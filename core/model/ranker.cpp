#include "core/model/ranker.h"

#include <algorithm>
#include <limits>

namespace lowrank {
namespace {

struct Candidate {
  float score;
  Index row;
};

bool better(const Candidate& left, const Candidate& right) {
  return left.score != right.score ? left.score > right.score : left.row < right.row;
}

}  // namespace

Ranker::Ranker(const Side& side)
    : rows_(side.factors.rows),
      linesPerTile_(side.factors.columns + 1),
      lines_(std::size_t{(rows_ + tileRows - 1) / tileRows} * linesPerTile_) {
  for (Index row = 0; row < rows_; ++row) {
    Line* line = &lines_[std::size_t{row / tileRows} * linesPerTile_];
    const Index vector = row % tileRows / lanes;
    (*line)[vector][row % lanes] = side.bias[row];
    for (const float factor : side.factors[row]) (*++line)[vector][row % lanes] = factor;
  }
}

bool Ranker::scoreTile(Index tile, std::span<const float> query, float toBeat, Line& scores) const {
  const Line* line = &lines_[std::size_t{tile} * linesPerTile_];
  Line totals = *line;
  for (const float weight : query) {
    ++line;
    for (Index vector = 0; vector < tileVectors; ++vector) {
      totals[vector] += weight * (*line)[vector];
    }
  }
  scores = totals;
  auto beaten = totals[0] > toBeat;
  for (const Float4 total : totals) beaten |= total > toBeat;
  return (beaten[0] | beaten[1] | beaten[2] | beaten[3]) != 0;
}

std::vector<Index> Ranker::top(std::span<const float> query, std::span<const std::uint8_t> eligible,
                               Index count) const {
  if (count == 0) return {};
  // A heap with the worst of the best on top.
  std::vector<Candidate> best;
  float toBeat = -std::numeric_limits<float>::infinity();
  Line scores{};
  for (Index first = 0; first < rows_; first += tileRows) {
    if (!scoreTile(first / tileRows, query, toBeat, scores)) continue;
    for (Index row = first; row < std::min(first + tileRows, rows_); ++row) {
      const float score = scores[(row - first) / lanes][row % lanes];
      if (score <= toBeat || eligible[row] == 0) continue;
      if (best.size() == count) {
        std::ranges::pop_heap(best, better);
        best.pop_back();
      }
      best.push_back({.score = score, .row = row});
      std::ranges::push_heap(best, better);
      if (best.size() == count) toBeat = best.front().score;
    }
  }
  std::ranges::sort_heap(best, better);
  std::vector<Index> rows(best.size());
  std::ranges::transform(best, rows.begin(), &Candidate::row);
  return rows;
}

}  // namespace lowrank
