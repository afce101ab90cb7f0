#pragma once

#include <span>
#include <vector>

#include "core/model/predict.h"

namespace lowrank {

// Fits one more user to a history under the model's rule, with the items fixed.
//
// For ratings it counts the items' variance too. A ridge on their means alone trusts thinly rated
// items too much, and loses to the baseline on sparse data.
class FoldIn {
 public:
  // Entries whose item is `noIndex` are skipped. A value of NaN is one event, or no rating. Of an
  // item's ratings the last counts, and its events add up.
  FoldIn(const Model& model, std::span<const Index> items, std::span<const float> values);

  // Points into this object.
  Taste taste() const;

  // The entries that count, in order of their index.
  const std::vector<Index>& items() const { return items_; }

  // Each entry's share of `factors·q` for this item (Hu, Koren and Volinsky 2008).
  std::vector<float> contributionsTo(Index item) const;

 private:
  void solve(std::span<float> vector) const;

  const Model& model_;
  std::vector<Index> items_;
  std::vector<float> weights_;
  // The solution is linear in these.
  std::vector<float> targets_;
  // The factors, and for ratings the bias. Empty if no entry counts.
  std::vector<float> solution_;
};

}  // namespace lowrank
