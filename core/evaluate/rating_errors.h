#pragma once

#include "core/base/thread_pool.h"
#include "core/evaluate/test_set.h"
#include "core/model/model.h"

namespace lowrank {

struct RatingErrors {
  // Both are 0 if nothing was scored.
  double rmse = 0;
  double mae = 0;
  Index scored = 0;
  // Scored pairs whose user or item the model lacks.
  Index cold = 0;
  // Pairs that the model trained on, which are not scored.
  Index overlap = 0;
};

// Errors of the clipped predictions. `seen` holds the model's training rows.
RatingErrors ratingErrors(const Model& model, const SparseRows& seen, const TestSet& test,
                          ThreadPool& pool);

}  // namespace lowrank
