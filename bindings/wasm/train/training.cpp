#include "core/train/training.h"

#include <memory>
#include <string>

#include "bindings/wasm/shapes.h"
#include "bindings/wasm/train/threads.h"
#include "core/train/baseline.h"
#include "core/train/bayes/bayes.h"

namespace lowrank::wasm {

LOWRANK_FIELDS(BaselineOptions, regularization);
LOWRANK_FIELDS(BayesOptions, factors, seed);

namespace {

template <typename Options>
std::unique_ptr<Training> start(const Js<SparseRows>& ratings, const Js<Range>& range,
                                const Options& options) {
  return std::make_unique<Training>(*ratings, *range, options, pool());
}

// Makes the algorithm a function of its own name, which starts a training.
template <typename Options>
void addAlgorithm(const std::string& name) {
  bindOptions<Options>((name + "Options").c_str());
  emscripten::function(name.c_str(), &start<Options>);
}

Js<Model> model(const Training& self) { return Js<Model>(self.model()); }

}  // namespace

EMSCRIPTEN_BINDINGS(training) {
  declare<Model>("Parameters");
  emscripten::class_<Training>("Training")
      .function("step", &Training::step)
      .function("model", &model);
  addAlgorithm<BaselineOptions>("baseline");
  addAlgorithm<BayesOptions>("bayes");
}

}  // namespace lowrank::wasm
