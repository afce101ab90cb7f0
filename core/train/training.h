#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "core/base/thread_pool.h"
#include "core/train/trainer.h"
#include "core/train/training_data.h"

namespace lowrank {

// The training loop. Its caller asks for each step, and so can stop between any two.
class Training {
 public:
  // `Options` picks the method: its header declares a `makeTrainer` for them.
  template <typename Options>
  Training(SparseRows ratings, Range range, const Options& options, ThreadPool& pool)
      : range_(range),
        data_(std::make_unique<TrainingData>(std::move(ratings), pool)),
        trainer_(makeTrainer(*data_, options, pool)) {}

  // Returns the loss. Throws if it is not finite.
  double step();

  // Needs at least one step.
  Model model() const;

 private:
  Range range_;
  std::unique_ptr<TrainingData> data_;
  std::unique_ptr<Trainer> trainer_;
  Index steps_ = 0;
};

}  // namespace lowrank
