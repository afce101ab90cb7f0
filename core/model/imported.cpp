#include "core/model/imported.h"

#include <numeric>
#include <utility>
#include <vector>

#include "core/solve/principal_axes.h"

namespace lowrank {
namespace {

SparseRows alignedRows(const NamedModel& model, const std::optional<Ratings>& seen) {
  SparseRows rows;
  rows.columnCount = model.items.size();
  if (!seen) {
    rows.starts.resize(model.users.size() + 1);
    return rows;
  }
  const std::vector<Index> items = IdMap(model.items).findAll(seen->items);
  for (const Index user : IdMap(seen->users).findAll(model.users)) {
    const SparseRow row = user == noIndex ? SparseRow{} : seen->byUser[user];
    for (Index entry = 0; entry < row.size(); ++entry) {
      if (items[row.columns[entry]] == noIndex) continue;
      rows.columns.push_back(items[row.columns[entry]]);
      rows.values.push_back(row.values[entry]);
    }
    rows.starts.push_back(static_cast<Index>(rows.columns.size()));
  }
  return rows;
}

// Each item's score for the average user.
std::vector<float> averageScores(const Model& model) {
  const Matrix& users = model.users.factors;
  std::vector<double> average(model.rank());
  for (Index user = 0; user < users.rows; ++user) {
    for (Index factor = 0; factor < users.columns; ++factor)
      average[factor] += double{users[user][factor]} / users.rows;
  }
  std::vector<float> scores = model.items.bias;
  for (Index item = 0; item < scores.size(); ++item) {
    scores[item] += static_cast<float>(
        std::inner_product(average.begin(), average.end(), model.items.factors[item].begin(), 0.0));
  }
  return scores;
}

// The rules of plain ridge regression, and of `ials`.
FoldInRule ruleFor(const Model& model, double regularization, const ImportOptions& options,
                   ThreadPool& pool) {
  const auto penalty = static_cast<float>(regularization);
  FoldInRule rule;
  float diagonal = penalty;
  if (model.kind == Kind::Ratings) {
    rule.penalty = zeros(model.rank() + 1, model.rank() + 1);
  } else {
    rule = {.penalty = gramOf(model.items.factors, pool),
            .perEntry = penalty,
            .confidence = static_cast<float>(options.confidence),
            .unobservedWeight = static_cast<float>(options.unobservedWeight)};
    for (float& value : rule.penalty.values) value *= static_cast<float>(options.unobservedWeight);
    diagonal *= static_cast<float>(options.unobservedWeight * model.items.factors.rows);
  }
  for (Index row = 0; row < rule.penalty.rows; ++row) rule.penalty[row][row] += diagonal;
  return rule;
}

}  // namespace

ImportedModel completeModel(NamedModel model, const std::optional<Ratings>& seen,
                            const ImportOptions& options, ThreadPool& pool) {
  SparseRows rows = alignedRows(model, seen);
  Model& parameters = model.parameters;
  if (seen) {
    parameters.users.counts = rowCounts(rows);
    parameters.items.counts = rowCounts(transpose(rows, pool));
  }
  const std::vector<Index>& counts = parameters.items.counts;
  if (parameters.kind == Kind::Events) {
    parameters.popularity = seen && parameters.rank() > 0
                                ? std::vector<float>(counts.begin(), counts.end())
                                : averageScores(parameters);
  }
  if (options.regularization)
    parameters.foldIn = ruleFor(parameters, *options.regularization, options, pool);
  check(parameters, model.users.size(), model.items.size());
  return {.parameters = std::move(parameters), .seen = std::move(rows)};
}

}  // namespace lowrank
