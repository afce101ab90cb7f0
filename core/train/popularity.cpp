#include "core/train/popularity.h"

#include <vector>

namespace lowrank {
namespace {

class PopularityTrainer final : public Trainer {
 public:
  explicit PopularityTrainer(const TrainingData& data) : data_(data) {}

  double step() override { return 0; }

  Model snapshot() const override {
    Model model = blankModel(data_, 0);
    const std::vector<Index> counts = rowCounts(data_.byItem);
    model.items.bias.assign(counts.begin(), counts.end());
    return model;
  }

 private:
  const TrainingData& data_;
};

}  // namespace

std::unique_ptr<Trainer> makeTrainer(const TrainingData& data, const PopularityOptions& /*options*/,
                                     const std::optional<Model>& /*start*/, ThreadPool& /*pool*/) {
  return std::make_unique<PopularityTrainer>(data);
}

}  // namespace lowrank
