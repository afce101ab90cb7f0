#pragma once

// Alternating least squares (Zhou, Wilkinson, Schreiber and Pan 2008), with biases. It minimises
//
//   Σ (r − μ − b_u − b_i − p_u·q_i)² + Σ λ_u (‖p_u‖² + b_u²) + Σ λ_i (‖q_i‖² + b_i²)
//
// where λ_u is λ or, scaled, λ n_u. Each row is a ridge regression, solved by conjugate gradients
// from where it was, so the objective never rises. The loss is the root of its mean per rating.

#include <cstdint>
#include <memory>
#include <optional>

#include "core/base/thread_pool.h"
#include "core/train/trainer.h"
#include "core/train/training_data.h"

namespace lowrank {

struct AlsOptions {
  Index factors;
  double regularization;
  bool scaleByCount;
  std::uint32_t seed;
};

std::unique_ptr<Trainer> makeTrainer(const TrainingData& data, const AlsOptions& options,
                                     const std::optional<Model>& start, ThreadPool& pool);

}  // namespace lowrank
