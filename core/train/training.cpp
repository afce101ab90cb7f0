#include "core/train/training.h"

#include <cmath>
#include <string>

#include "core/base/error.h"

namespace lowrank {

double Training::step() {
  const double loss = trainer_->step();
  ++steps_;
  if (!std::isfinite(loss)) {
    throw Error(ErrorCode::Diverged, "Training diverged at iteration " + std::to_string(steps_) +
                                         ". Train with the default options.");
  }
  return loss * data_->scale.deviation;
}

Model Training::model() const {
  Model model = trainer_->snapshot();
  restoreScale(model, data_->scale);
  model.range = range_;
  check(model, data_->byUser.rowCount(), data_->byItem.rowCount());
  return model;
}

}  // namespace lowrank
