#pragma once

#include <memory>
#include <utility>

#include "core/base/thread_pool.h"
#include "core/evaluate/ranking_quality.h"
#include "core/train/training.h"

namespace lowrank {

// Scores models on one hold-out, and holds on to the one that it is told to.
class Trials {
 public:
  Trials(std::shared_ptr<const TrainingData> data, TestSet test, const RankingOptions& options)
      : data_(std::move(data)), test_(std::move(test)), options_(options) {}

  // The RMSE of the training's model so far or, for events, its NDCG. NaN with nothing to score.
  double score(const Training& training, ThreadPool& pool);

  void keepLast() { kept_ = std::move(last_); }
  const Model& kept() const { return kept_; }

 private:
  std::shared_ptr<const TrainingData> data_;
  TestSet test_;
  RankingOptions options_;
  Model last_;
  Model kept_;
};

}  // namespace lowrank
