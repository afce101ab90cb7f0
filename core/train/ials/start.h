#pragma once

#include "core/base/matrix.h"
#include "core/base/random.h"
#include "core/base/thread_pool.h"
#include "core/train/training_data.h"

namespace lowrank::ials {

// User factors with orthogonal columns of this squared length, from one round of subspace iteration
// on who had what. It costs less than half an iteration, and saves two.
Matrix startingUsers(const TrainingData& data, Index rank, float squaredLength, Random random,
                     ThreadPool& pool);

}  // namespace lowrank::ials
