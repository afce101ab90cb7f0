#include "core/train/training.h"

#include <memory>
#include <string>

#include "bindings/wasm/shapes.h"
#include "bindings/wasm/train/threads.h"
#include "core/train/baseline.h"
#include "core/train/bayes/bayes.h"
#include "core/train/ials/ials.h"
#include "core/train/popularity.h"
#include "core/train/trials.h"

namespace lowrank::wasm {

LOWRANK_FIELDS(BaselineOptions, regularization);
LOWRANK_FIELDS(BayesOptions, factors, seed);
LOWRANK_FIELDS(IalsOptions, factors, regularization, unobservedWeight, confidence, seed);
LOWRANK_FIELDS(PopularityOptions);

namespace {

// One job's training rows, which cross into the engine once, and the model to continue.
struct Lesson {
  std::shared_ptr<const TrainingData> data;
  std::optional<Model> start;

  Lesson(const Js<SparseRows>& rows, const Js<Kind>& kind, const Js<Range>& range)
      : data(std::make_shared<TrainingData>(*rows, *kind, *range, pool())) {}

  void continueFrom(const Js<NamedModel>& model, const Js<IdList>& users, const Js<IdList>& items) {
    start = alignedStart(*model, *users, *items);
  }

  double meanLogCount() const { return lowrank::meanLogCount(*data); }
};

template <typename Options>
std::unique_ptr<Training> start(Lesson& lesson, const Options& options) {
  return std::make_unique<Training>(lesson.data, options, std::exchange(lesson.start, {}), pool());
}

// Makes the algorithm a function of its own name, which starts a training.
template <typename Options>
void addAlgorithm(const std::string& name) {
  bindOptions<Options>((name + "Options").c_str());
  emscripten::function(name.c_str(), &start<Options>);
}

Js<Model> model(const Training& self) { return Js<Model>(self.model()); }

std::unique_ptr<Trials> createTrials(const Lesson& lesson, const Js<IdList>& users,
                                     const Js<IdList>& items, const Js<Ratings>& test,
                                     const RankingOptions& options) {
  return std::make_unique<Trials>(lesson.data, alignTo(*users, *items, *test), options);
}

double score(Trials& self, const Training& training, double toBeat) {
  return self.score(training, toBeat, pool());
}

Js<Model> kept(const Trials& self) { return Js<Model>(self.kept()); }

}  // namespace

EMSCRIPTEN_BINDINGS(training) {
  declare<Kind>("Kind");
  declare<Model>("Parameters");
  emscripten::class_<Lesson>("Lesson")
      .constructor<const Js<SparseRows>&, const Js<Kind>&, const Js<Range>&>()
      .function("continueFrom", &Lesson::continueFrom)
      .function("meanLogCount", &Lesson::meanLogCount);
  emscripten::class_<Training>("Training")
      .function("step", &Training::step)
      .function("model", &model);
  emscripten::class_<Trials>("Trials")
      .constructor(&createTrials)
      .function("score", &score)
      .function("kept", &kept);
  addAlgorithm<BaselineOptions>("baseline");
  addAlgorithm<BayesOptions>("bayes");
  addAlgorithm<IalsOptions>("ials");
  addAlgorithm<PopularityOptions>("popularity");
}

}  // namespace lowrank::wasm
