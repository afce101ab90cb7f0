#pragma once

// Biases only (Koren 2008). Minimises
//
//   Σ (r − μ − b_u − b_i)² + λ_u Σ b_u² + λ_i Σ b_i²
//
// by turns: b_i = Σ (r − μ − b_u) / (n_i + λ_i), then the same for users. The loss is the RMSE on
// the training rows.

#include <memory>
#include <optional>

#include "core/base/thread_pool.h"
#include "core/train/trainer.h"
#include "core/train/training_data.h"

namespace lowrank {

struct BaselineOptions {
  double userRegularization;
  double itemRegularization;
};

std::unique_ptr<Trainer> makeTrainer(const TrainingData& data, const BaselineOptions& options,
                                     const std::optional<Model>& start, ThreadPool& pool);

}  // namespace lowrank
