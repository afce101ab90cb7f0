#pragma once

#include <memory>
#include <utility>

#include "core/base/thread_pool.h"
#include "core/evaluate/ranking_quality.h"
#include "core/train/training.h"

namespace lowrank {

// Scores one training after another on the same hold-out, and keeps the model that it is told to.
class Trials {
 public:
  Trials(std::shared_ptr<const TrainingData> data, TestSet test, const RankingOptions& options)
      : data_(std::move(data)), test_(std::move(test)), options_(options) {}

  // The NDCG of the training's model, which is kept if that is above `toBeat`.
  double score(const Training& training, double toBeat, ThreadPool& pool) {
    Model model = training.model();
    const double ndcg = rankingQuality(model, data_->byUser, test_, options_, pool).ndcg;
    if (ndcg > toBeat) kept_ = std::move(model);
    return ndcg;
  }

  const Model& kept() const { return kept_; }

 private:
  std::shared_ptr<const TrainingData> data_;
  TestSet test_;
  RankingOptions options_;
  Model kept_;
};

}  // namespace lowrank
