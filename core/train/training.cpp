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
  model.kind = data_->kind;
  model.users.counts = rowCounts(data_->byUser);
  model.items.counts = rowCounts(data_->byItem);
  if (model.kind == Kind::Ratings) {
    rescale(model, data_->scale);
    model.range = data_->range;
  } else {
    model.popularity.assign(model.items.counts.begin(), model.items.counts.end());
  }
  check(model, data_->byUser.rowCount(), data_->byItem.rowCount());
  return model;
}

std::optional<Model> Training::standardized(std::optional<Model> model) const {
  const auto [mean, deviation] = data_->scale;
  // Ratings that are all the same leave nothing to continue.
  if (deviation == 0) return std::nullopt;
  if (model && data_->kind == Kind::Ratings)
    rescale(*model, {.mean = -mean / deviation, .deviation = 1 / deviation});
  return model;
}

Model alignedStart(NamedModel model, const IdList& users, const IdList& items) {
  Model& start = model.parameters;
  start.users = selectRows(start.users, IdMap(model.users).findAll(users));
  start.items = selectRows(start.items, IdMap(model.items).findAll(items));
  return std::move(start);
}

}  // namespace lowrank
