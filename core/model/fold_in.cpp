#include "core/model/fold_in.h"

#include <algorithm>

#include "core/solve/ridge.h"

namespace lowrank {

std::vector<float> foldIn(const Model& model, SparseRow ratings) {
  Ridge ridge(model.penalty);
  std::vector<float> features(model.rank() + 1, 1);
  for (Index entry = 0; entry < ratings.size(); ++entry) {
    const Index item = ratings.columns[entry];
    std::ranges::copy(model.items.factors[item], features.begin());
    ridge.observe(features, ratings.values[entry] - model.mean - model.items.bias[item]);
    if (!model.items.variance.values.empty()) ridge.penalize(model.items.variance[item]);
  }
  return ridge.solve();
}

}  // namespace lowrank
