#pragma once

#include "core/base/thread_pool.h"
#include "core/data/sparse_rows.h"
#include "core/model/model.h"

namespace lowrank {

// A rating is `mean + deviation × standardised`.
struct Scale {
  double mean = 0;
  double deviation = 1;
};

// Brings the values to mean 0 and deviation 1, or all to 0 if they are equal.
//
// Ratings on another scale give the very same floats, not just close ones. That matters to a
// sampler, where a last bit grows into another chain.
Scale standardize(SparseRows& rows, ThreadPool& pool);

// Undoes the stretch of `standardize` but not its centring, and returns the variance.
double restoreUnits(SparseRows& rows, Scale& scale);

// Leaves 0 where it is, and brings the largest value to ±1. Returns the variance.
double divideByLargest(SparseRows& rows, Scale& scale, ThreadPool& pool);

// Makes a model predict `mean + deviation ×` what it did.
void rescale(Model& model, Scale scale);

}  // namespace lowrank
