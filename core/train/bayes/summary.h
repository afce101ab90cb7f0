#pragma once

#include "core/model/model.h"
#include "core/train/bayes/chain.h"
#include "core/train/training_data.h"

namespace lowrank::bayes {

// Turns the chains' averages into a model on the ratings' own scale.
//
// The priors' means are moved into the model's mean and biases, which changes no prediction. A row
// of zeros is then the right guess for a user or item that the model has not seen.
Model summarize(const Chain& users, const Chain& items, Index rank, double noisePrecision,
                const TrainingData& data);

}  // namespace lowrank::bayes
