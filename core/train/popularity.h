#pragma once

// The same list for everyone: an item's score is the number of users who had it. The loss is 0.

#include <memory>
#include <optional>

#include "core/base/thread_pool.h"
#include "core/train/trainer.h"
#include "core/train/training_data.h"

namespace lowrank {

struct PopularityOptions {};

std::unique_ptr<Trainer> makeTrainer(const TrainingData& data, const PopularityOptions& options,
                                     const std::optional<Model>& start, ThreadPool& pool);

}  // namespace lowrank
