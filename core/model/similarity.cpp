#include "core/model/similarity.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lowrank {
namespace {

void setLength(std::span<float> vector, float wanted) {
  const float length = lengthOf(vector);
  if (length == 0) return;
  for (float& value : vector) value = value / length * wanted;
}

Ranker::RowWriter trustedDirections(const Side& side) {
  // Ten, or less where nothing has many rows.
  const auto half = static_cast<float>(std::clamp(typicalCount(side.counts) / 4, 0.1, 10.0));
  return [&side, half](Index row, std::span<float> direction) {
    // A row that attributes alone have placed is trusted as one with a single rating.
    const auto count =
        static_cast<float>(side.counts.empty() ? 1 : std::max<Index>(side.counts[row], 1));
    std::ranges::copy(side.factors[row], direction.begin());
    setLength(direction, side.counts.empty() ? 1 : count / (count + half));
  };
}

}  // namespace

double typicalCount(const std::vector<Index>& counts) {
  double total = 0;
  double squares = 0;
  for (const double count : counts) {
    total += count;
    squares += count * count;
  }
  return squares / std::max(total, 1.0);
}

Similarity::Similarity(const Side& side)
    : side_(side),
      ranker_(side.factors.columns, trustedDirections(side),
              std::vector<float>(side.factors.rows)) {}

std::vector<Candidate> Similarity::nearest(Index subject, Selection selection) const {
  const auto factors = side_.factors[subject];
  std::vector<float> query(factors.begin(), factors.end());
  setLength(query, 1);
  selection.exclude.push_back(subject);
  return select(ranker_, side_.factors.rows, query, selection, {});
}

}  // namespace lowrank
