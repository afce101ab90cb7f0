#pragma once

#include "core/base/random.h"
#include "core/base/thread_pool.h"
#include "core/train/training_data.h"

namespace lowrank {

// A start for ratings: the baseline's biases, item factors along the leading singular vectors of
// what those leave, and no user factors. It costs about one sweep, and saves about five.
Model spectralStart(const TrainingData& data, Index rank, Random random, ThreadPool& pool);

// Gives the rows that are all zeros, those of new ids, a small random start. From zeros, a new user
// with only new items could never move.
void seedNewRows(Matrix& factors, Random random);

}  // namespace lowrank
