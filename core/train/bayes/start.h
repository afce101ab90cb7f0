#pragma once

#include "core/base/matrix.h"
#include "core/base/random.h"
#include "core/base/thread_pool.h"
#include "core/train/training_data.h"

namespace lowrank::bayes {

struct Start {
  Matrix users;
  Matrix items;
};

// Continues a model of standardised ratings.
Start startFrom(const Model& model);

// Where a new chain begins: the baseline's biases, and item factors along the leading singular
// vectors of what those leave. It costs about one sweep, and saves about five.
Start spectralStart(const TrainingData& data, Index rank, Random random, ThreadPool& pool);

}  // namespace lowrank::bayes
