#pragma once

#include "core/model/model.h"
#include "core/model/ranker.h"

namespace lowrank {

// Ranks a model's items in the order of `score`, or by choice.
class ItemRankers {
 public:
  ItemRankers(const Model& model, bool byChoice);

  // For tastes with factors, and for those without.
  const Ranker& of(bool personal) const { return personal ? personal_ : general_; }

 private:
  Ranker personal_;
  Ranker general_;
};

}  // namespace lowrank
