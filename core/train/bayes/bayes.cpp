#include "core/train/bayes/bayes.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/train/bayes/calibration.h"
#include "core/train/bayes/chain.h"
#include "core/train/bayes/choice.h"
#include "core/train/bayes/summary.h"
#include "core/train/spectral_start.h"

namespace lowrank {
namespace bayes {
namespace {

constexpr float overRelaxation = 0.8F;

// A sweep's share of the averages. Weights that grow with the sweep forget the start with no
// burn-in, so a run can stop anywhere. The floor forgets old sweeps too: factors rotate slowly, and
// their average over a long chain would shrink to nothing.
float weightOfSweep(Index sweep) { return std::max(2 / static_cast<float>(sweep + 1), 1.0F / 75); }

// Takes the side, so that it is freed before the rest is made.
Matrix samplerRows(Side&& given, double mean) {
  const Side side = std::move(given);
  const Index rank = side.factors.columns;
  Matrix rows = zeros(side.factors.rows, rowWidth(rank));
  for (Index row = 0; row < rows.rows; ++row) {
    std::ranges::copy(side.factors[row], rows[row].begin());
    rows[row][biasColumn(rank)] = static_cast<float>(side.bias[row] + mean);
  }
  return rows;
}

class GibbsTrainer final : public Trainer {
 public:
  GibbsTrainer(const TrainingData& data, Model start, Choice choice, Random random,
               ThreadPool& pool)
      : data_(data),
        rank_(start.rank()),
        random_(random),
        pool_(pool),
        choice_(std::move(choice)),
        // A user's variances follow from the items that they rated.
        users_(data.byUser, rank_, samplerRows(std::move(start.users), start.mean), false,
               habitsOfUsers(choice_, data.byUser), data.ofUsers, pool),
        items_(data.byItem, rank_, samplerRows(std::move(start.items), 0), true,
               habitsOfItems(choice_, data.byItem), data.ofItems, pool),
        calibration_(data.byUser),
        samplers_(pool.capacity(),
                  RowSampler(rank_, std::max(data.byUser.longest, data.byItem.longest))) {}

  void warmUp() {
    users_.warmUp(random_.fork(0).fork(0), pool_);
    items_.warmUp(random_.fork(0).fork(1), pool_);
  }

  double step() override {
    ++sweeps_;
    Random random = random_.fork(sweeps_);
    sweep(users_, items_, random.fork(0));
    const double squaredError = sweep(items_, users_, random.fork(1));
    noisePrecision_ = drawNoisePrecision(squaredError, data_.byUser.size(), random);
    meanNoisePrecision_ = std::lerp(meanNoisePrecision_, noisePrecision_, weightOfSweep(sweeps_));
    calibration_.record(users_.sample(), items_.sample(), weightOfSweep(sweeps_));
    return std::sqrt(squaredError / data_.byUser.size());
  }

  void end() override {
    users_.end();
    items_.end();
  }

  Model snapshot() const override {
    Model model = summarize(users_, items_, choice_, rank_, meanNoisePrecision_, pool_);
    model.uncertainty.quantiles = calibration_.quantiles(model);
    return model;
  }

 private:
  double sweep(Chain& chain, const Chain& opposite, const Random& random) {
    // The start is no draw from the posterior, so reflecting it would only overshoot.
    const Conditions conditions{.opposite = opposite.packed(),
                                .prior = chain.prior(),
                                .noisePrecision = noisePrecision_,
                                .overRelaxation = sweeps_ > 1 ? overRelaxation : 0};
    return chain.sweep(conditions, weightOfSweep(sweeps_), random, samplers_, pool_);
  }

  const TrainingData& data_;
  Index rank_;
  Random random_;
  ThreadPool& pool_;
  Choice choice_;
  Chain users_;
  Chain items_;
  Calibration calibration_;
  std::vector<RowSampler> samplers_;
  Index sweeps_ = 0;
  // The first sweep takes half of the ratings' variance to be noise.
  float noisePrecision_ = 2;
  float meanNoisePrecision_ = 0;
};

}  // namespace
}  // namespace bayes

std::unique_ptr<Trainer> makeTrainer(const TrainingData& data, const BayesOptions& options,
                                     const std::optional<Model>& start, ThreadPool& pool) {
  const Random random(options.seed);
  const IalsOptions forChoice{.factors = options.choiceFactors,
                              .regularization = options.choiceRegularization,
                              .unobservedWeight = options.choiceUnobservedWeight,
                              .confidence = 0,
                              .seed = options.seed};
  Choice choice = forChoice.factors > 0 ? bayes::fitChoice(data, forChoice, pool) : Choice();
  Model first = start ? *start : spectralStart(data, options.factors, random.fork(0), pool);
  auto trainer = std::make_unique<bayes::GibbsTrainer>(data, std::move(first), std::move(choice),
                                                       random, pool);
  if (start) trainer->warmUp();
  return trainer;
}

}  // namespace lowrank
