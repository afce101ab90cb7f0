#include "core/model/fold_in.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/base/error.h"
#include "core/solve/ridge.h"
#include "core/solve/row_group.h"
#include "core/solve/row_solver.h"

namespace lowrank {
namespace {

// Sorted, so that the order of a history does not change the rounding.
std::map<Index, float> merged(Kind kind, std::span<const Index> items,
                              std::span<const float> values) {
  std::map<Index, float> entries;
  for (Index entry = 0; entry < values.size(); ++entry) {
    if (items[entry] == noIndex) continue;
    const bool given = !std::isnan(values[entry]);
    if (kind == Kind::Events) {
      entries[items[entry]] += given ? values[entry] : 1;
    } else if (given) {
      entries[items[entry]] = values[entry];
    }
  }
  return entries;
}

}  // namespace

FoldIn::FoldIn(const Model& model, std::span<const Index> items, std::span<const float> values)
    : model_(model) {
  if (model.foldIn.penalty.values.empty()) return;
  const bool events = model.kind == Kind::Events;
  for (const auto [item, value] : merged(model.kind, items, values)) {
    items_.push_back(item);
    weights_.push_back(events ? weightOfCount(value, model.foldIn.confidence) : 1);
    targets_.push_back(events ? weights_.back()
                              : static_cast<float>(value - model.mean - model.items.bias[item]));
  }
  if (items_.empty()) return;

  solution_.resize(model.rank());
  combineRows(model.items.factors, items_, [&](Index entry) { return targets_[entry]; }, solution_);
  if (!events) solution_.push_back(std::accumulate(targets_.begin(), targets_.end(), 0.0F));
  solve(solution_);
}

void FoldIn::solve(std::span<float> vector) const {
  const FoldInRule& rule = model_.foldIn;
  const Side& side = model_.items;
  const float shift = rule.perEntry * static_cast<float>(items_.size());
  if (model_.kind == Kind::Events && rule.penalty.rows == 1) {
    const RowSystem system{.weights = {.columns = items_, .values = weights_},
                           .opposite = side.factors,
                           .diagonal = rule.penalty.values,
                           .shift = shift};
    RowSolver(model_.rank()).solve(system, vector, 1e-4F);
  } else {
    const bool ratings = model_.kind == Kind::Ratings;
    Ridge ridge(rule.penalty, ratings && shift > 0 ? shift : 1);
    if (!ratings) ridge.penalize(std::vector<float>(model_.rank(), shift));
    std::vector<float> features(vector.size(), 1);
    for (Index entry = 0; entry < items_.size(); ++entry) {
      std::ranges::copy(side.factors[items_[entry]], features.begin());
      ridge.observe(features, weights_[entry]);
      if (!side.variance.values.empty()) ridge.penalize(side.variance[items_[entry]]);
    }
    ridge.solve(vector);
  }
  if (!std::ranges::all_of(vector, [](float value) { return std::abs(value) <= 1e17F; })) {
    throw Error(ErrorCode::InvalidArgument,
                "The history's values are too far from the model's scale to be folded in. Give "
                "them on the scale that it was trained on.");
  }
}

Taste FoldIn::taste() const {
  if (solution_.empty()) return {};
  return tasteOf(model_.kind == Kind::Ratings ? solution_.back() : 0,
                 std::span(solution_).first(model_.rank()));
}

std::vector<float> FoldIn::contributionsTo(Index item) const {
  if (solution_.empty()) return {};
  // The system is symmetric, so one solve for the item serves every entry.
  std::vector<float> response(solution_.size());
  std::ranges::copy(model_.items.factors[item], response.begin());
  solve(response);
  const double fromBias = model_.kind == Kind::Ratings ? response.back() : 0;
  std::vector<float> contributions;
  for (Index entry = 0; entry < items_.size(); ++entry) {
    const auto factors = model_.items.factors[items_[entry]];
    contributions.push_back(
        static_cast<float>(targets_[entry] * std::inner_product(factors.begin(), factors.end(),
                                                                response.begin(), fromBias)));
  }
  return contributions;
}

}  // namespace lowrank
