#pragma once

#include <vector>

#include "core/data/sparse_rows.h"
#include "core/model/model.h"

namespace lowrank {

// The factors, and last the bias, of a user who gave these ratings. The items stay fixed.
//
// It minimises the expected squared error plus the model's penalty. Counting the items' variance
// matters: a ridge on their means alone trusts thinly rated items too much, and loses to the
// baseline on sparse data.
std::vector<float> foldIn(const Model& model, SparseRow ratings);

}  // namespace lowrank
