#include "core/model/ranker.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lowrank {
namespace {

constexpr float lowest = -std::numeric_limits<float>::infinity();

}  // namespace

void setBlocked(Blocked blocked, std::span<const Index> rows, bool value) {
  for (const Index row : rows) {
    if (row / 32 >= blocked.size()) continue;
    const std::uint32_t bit = 1U << (row % 32);
    blocked[row / 32] = value ? blocked[row / 32] | bit : blocked[row / 32] & ~bit;
  }
}

struct Ranker::Progress {
  Search* search = nullptr;
  Lengths lengths{};
  float toBeat = lowest;
  // So many of `best` are a heap, with the worst on top.
  Index found = 0;

  LOWRANK_KERNEL void offer(const Line& scores, std::span<const Index> rows) {
    const std::span<Candidate> best = search->best;
    for (Index place = 0; place < rows.size(); ++place) {
      const Candidate candidate{.score = scores.at(place), .row = rows[place]};
      if (!(candidate.score >= toBeat) ||
          ((search->blocked[candidate.row / 32] >> (candidate.row % 32)) & 1U) != 0)
        continue;
      if (found == best.size()) {
        if (!better(candidate, best[0])) continue;
        std::ranges::pop_heap(best.first(found--), better);
      }
      best[found++] = candidate;
      std::ranges::push_heap(best.first(found), better);
      if (found == best.size()) toBeat = best[0].score;
    }
  }
};

Ranker::Lengths Ranker::lengthsOf(std::span<const float> row) const {
  if (row.empty()) return {};
  return {.head = lengthOf(row.first(row.size() - tailColumns_)),
          .tail = lengthOf(row.last(tailColumns_))};
}

Ranker::Ranker(const Matrix& factors, std::span<const float> bias, Tail tail)
    : Ranker(
          factors.columns,
          [&](Index row, std::span<float> copy) { std::ranges::copy(factors[row], copy.begin()); },
          bias, tail) {}

Ranker::Ranker(Index columns, const RowWriter& write, std::span<const float> bias, Tail tail)
    : linesPerTile_(columns + 1),
      tailColumns_(tail.columns),
      order_(bias.size()),
      tiles_(tilesFor(static_cast<Index>(bias.size())), {.largestBias = lowest, .longest = {}}),
      lines_(tiles_.size() * linesPerTile_) {
  const auto rows = static_cast<Index>(bias.size());
  std::vector<float> factors(columns);
  std::vector<Lengths> lengths(rows);
  float meanLength = 0;
  for (Index row = 0; row < rows; ++row) {
    write(row, factors);
    lengths[row] = lengthsOf(factors);
    meanLength += lengths[row].head / static_cast<float>(rows);
  }
  // A query is likely to be about as long as a row.
  std::vector<Candidate> promise(rows);
  for (Index row = 0; row < rows; ++row) {
    const auto [ofHead, ofTail] = lengths[row];
    promise[row] = {.score = bias[row] + meanLength * ofHead + tail.length * ofTail, .row = row};
  }
  std::ranges::sort(promise, better);
  for (Index place = 0; place < rows; ++place) {
    const Index row = order_[place] = promise[place].row;
    write(row, factors);
    pack(factors, bias[row], place, lengths[row]);
  }
}

LOWRANK_KERNEL void Ranker::pack(std::span<const float> factors, float bias, Index place,
                                 Lengths lengths) {
  Tile& tile = tiles_[place / tileWidth];
  // The margins cover the rounding of a score.
  tile.largestBias = std::max(tile.largestBias, bias + 1e-3F * std::abs(bias));
  tile.longest = {.head = std::max(tile.longest.head, 1.001F * lengths.head),
                  .tail = std::max(tile.longest.tail, 1.001F * lengths.tail)};
  Line* line = &lines_[std::size_t{place / tileWidth} * linesPerTile_];
  line->set(place % tileWidth, bias);
  for (const float factor : factors) (++line)->set(place % tileWidth, factor);
}

template <Index count>
[[gnu::always_inline]] inline void Ranker::scoreTile(Index tile,
                                                     std::array<Progress*, count> searches) const {
  const Line* lines = &lines_[std::size_t{tile} * linesPerTile_];
  std::array<const float*, count> queries{};
  std::array<Line, count> scores;
  for (Index each = 0; each < count; ++each) {
    queries[each] = searches[each]->search->query.data();
    scores[each] = lines[0];
  }
  addProducts<count>(queries, lines + 1, static_cast<Index>(searches[0]->search->query.size()),
                     scores);
  for (Index each = 0; each < count; ++each) {
    const float toBeat = searches[each]->toBeat;
    const auto [a, b, c, d] = scores[each].vectors;
    const auto reached = (a >= toBeat) | (b >= toBeat) | (c >= toBeat) | (d >= toBeat);
    if ((reached[0] | reached[1] | reached[2] | reached[3]) == 0) continue;
    const auto rows = std::span(order_).subspan(std::size_t{tile} * tileWidth);
    // A copy, so that the sums themselves can stay in registers.
    searches[each]->offer(Line{{a, b, c, d}},
                          rows.first(std::min<std::size_t>(tileWidth, rows.size())));
  }
}

void Ranker::run(std::span<Search> searches) const {
  std::array<Progress, mostSearches> storage;
  Index count = 0;
  for (Search& search : searches) {
    if (!search.best.empty())
      storage[count++] = {.search = &search, .lengths = lengthsOf(search.query)};
  }
  const auto all = std::span(storage).first(count);
  for (Index tile = 0; tile < tiles_.size(); ++tile) {
    const auto [largestBias, longest] = tiles_[tile];
    Progress* waiting = nullptr;
    for (Progress& progress : all) {
      const auto [head, tail] = progress.lengths;
      if (largestBias + head * longest.head + tail * longest.tail < progress.toBeat) continue;
      if (waiting != nullptr) scoreTile<2>(tile, {waiting, &progress});
      waiting = waiting != nullptr ? nullptr : &progress;
    }
    if (waiting != nullptr) scoreTile<1>(tile, {waiting});
  }
  for (const Progress& progress : all) {
    progress.search->best = progress.search->best.first(progress.found);
    std::ranges::sort_heap(progress.search->best, better);
  }
}

}  // namespace lowrank
