#include "core/model/publish.h"

#include <algorithm>
#include <vector>

#include "core/base/error.h"

namespace lowrank {

namespace {

// Otherwise an item's vector could be read from what the others leave of the penalty.
void forget(FoldInRule& rule, std::span<const float> factors) {
  for (Index row = 0; row < factors.size(); ++row) {
    for (Index column = 0; column < factors.size(); ++column)
      rule.penalty[row][column] -= rule.unobservedWeight * factors[row] * factors[column];
  }
}

}  // namespace

NamedModel withoutUsers(const Model& model, const IdList& items, Index minUsers) {
  const std::vector<Index>& counts = model.items.counts;
  if (counts.empty() && minUsers > 1) {
    throw Error(ErrorCode::InvalidArgument,
                "The model does not know how many users each item had. Give modelFromFactors the "
                "`seen` rows, or accept the risk with `minUsers: 1`.");
  }
  std::vector<Index> kept;
  FoldInRule rule = model.foldIn;
  for (Index item = 0; item < items.size(); ++item) {
    if (counts.empty() || counts[item] >= minUsers) {
      kept.push_back(item);
    } else if (rule.unobservedWeight > 0 && rule.penalty.rows == model.rank()) {
      forget(rule, model.items.factors[item]);
    }
  }
  // In order of first sight, the first items would be the first user's history.
  std::ranges::sort(kept, [&](Index left, Index right) { return items[left] < items[right]; });

  NamedModel published{.parameters = {.kind = model.kind,
                                      .range = model.range,
                                      .mean = model.mean,
                                      .users = selectRows(model.users, {}),
                                      .items = selectRows(model.items, kept),
                                      .foldIn = rule,
                                      .popularity = selectValues(model.popularity, kept)},
                       .users = {},
                       .items = {}};
  for (const Index item : kept) published.items.append(items[item]);
  return published;
}

}  // namespace lowrank
