#pragma once

#include <optional>

#include "core/base/thread_pool.h"
#include "core/data/ratings.h"
#include "core/model/model.h"

namespace lowrank {

struct ImportOptions {
  // Without it there is no fold-in.
  std::optional<double> regularization;
  double unobservedWeight;
  double confidence;
};

struct ImportedModel {
  Model parameters;
  SparseRows seen;
};

// Gives factors that were trained elsewhere the rest of a model. Rows of `seen` whose user or item
// it lacks are dropped.
ImportedModel completeModel(NamedModel model, const std::optional<Ratings>& seen,
                            const ImportOptions& options, ThreadPool& pool);

}  // namespace lowrank
