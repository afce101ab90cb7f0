#include "core/train/baseline.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/simd.h"

namespace lowrank {
namespace {

// Sets the row's bias and returns its squared error.
LOWRANK_KERNEL double solveBias(SparseRow row, const std::vector<float>& opposite, double penalty,
                                float& bias) {
  double total = 0;
  double squares = 0;
  for (Index entry = 0; entry < row.size(); ++entry) {
    const double residual = row.values[entry] - opposite[row.columns[entry]];
    total += residual;
    squares += residual * residual;
  }
  const double solved = total / (row.size() + penalty);
  bias = static_cast<float>(solved);
  return std::max(0.0, squares - solved * (2 * total - row.size() * solved));
}

class BaselineTrainer final : public Trainer {
 public:
  BaselineTrainer(const TrainingData& data, const BaselineOptions& options,
                  const std::optional<Model>& start, ThreadPool& pool)
      : data_(data), options_(options), pool_(pool), model_(blankModel(data, 0)) {
    if (start) model_.users.bias = start->users.bias;
    model_.foldIn.penalty = {
        .rows = 1, .columns = 1, .values = {static_cast<float>(options.userRegularization)}};
  }

  double step() override {
    solveSide(data_.byItem, model_.items, model_.users, options_.itemRegularization);
    return std::sqrt(
        solveSide(data_.byUser, model_.users, model_.items, options_.userRegularization) /
        data_.byUser.size());
  }

  Model snapshot() const override { return model_; }

 private:
  double solveSide(const TrainingRows& rows, Side& side, const Side& opposite, double penalty) {
    return rows.sumOverRows(pool_, [&](Index row, Index, Index) {
      return solveBias(rows[row], opposite.bias, penalty, side.bias[row]);
    });
  }

  const TrainingData& data_;
  BaselineOptions options_;
  ThreadPool& pool_;
  Model model_;
};

}  // namespace

std::unique_ptr<Trainer> makeTrainer(const TrainingData& data, const BaselineOptions& options,
                                     const std::optional<Model>& start, ThreadPool& pool) {
  return std::make_unique<BaselineTrainer>(data, options, start, pool);
}

}  // namespace lowrank
