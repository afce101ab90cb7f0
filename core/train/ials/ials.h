#pragma once

// Implicit alternating least squares (Hu, Koren and Volinsky 2008), as Rendle, Krichene, Zhang and
// Koren (2021) restate it. The loss is
//
//   Σ_observed w (p·q − 1)² + α₀ Σ_all (p·q)² + Σ λ_u ‖p_u‖² + Σ λ_i ‖q_i‖²
//
// with w = 1 + c·ln(count), λ_u = λ (n_u + α₀ × items), and λ_i its mirror.
//
// The sum over all pairs puts the other side's Gram matrix into every row's equations. Rotating
// that side to its principal axes changes no loss and makes the matrix diagonal, so that a row
// costs O(entries × factors) and not O(factors²).

#include <cstdint>
#include <memory>
#include <optional>

#include "core/base/thread_pool.h"
#include "core/train/trainer.h"
#include "core/train/training_data.h"

namespace lowrank {

struct IalsOptions {
  Index factors;
  double regularization;
  double unobservedWeight;
  double confidence;
  std::uint32_t seed;
};

std::unique_ptr<Trainer> makeTrainer(const TrainingData& data, const IalsOptions& options,
                                     const std::optional<Model>& start, ThreadPool& pool);

// The mean of `ln(count)`, from which the mean weight follows for any confidence.
double meanLogCount(const TrainingData& data);

}  // namespace lowrank
