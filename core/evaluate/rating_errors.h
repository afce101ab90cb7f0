#pragma once

#include "core/base/thread_pool.h"
#include "core/data/id_map.h"
#include "core/data/ratings.h"
#include "core/data/sparse_rows.h"
#include "core/model/model.h"

namespace lowrank {

// Test ratings with their users and items in a model's numbering, `noIndex` where it lacks them.
struct TestSet {
  SparseRows byUser;
  std::vector<Index> users;
  std::vector<Index> items;
};

TestSet alignTo(const IdList& users, const IdList& items, Ratings test);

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
