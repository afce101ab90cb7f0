#include "bindings/wasm/shapes.h"
#include "core/data/split.h"
#include "core/data/synthetic.h"

namespace lowrank::wasm {

LOWRANK_FIELDS(Split, training, test);
LOWRANK_FIELDS(SyntheticOptions, users, items, ratings, seed);

namespace {

Js<Split> split(const Js<Ratings>& ratings, double testFraction, std::uint32_t seed) {
  return Js<Split>(splitAtRandom(*ratings, testFraction, seed));
}

Js<Ratings> sample(const SyntheticOptions& options) { return Js<Ratings>(synthesize(options)); }

}  // namespace

EMSCRIPTEN_BINDINGS(data) {
  declare<Range>("Range");
  declare<IdList>("IdList");
  declare<SparseRows>("SparseRows");
  declare<Ratings>("RatingsData");
  declare<Split>("Split");
  bindOptions<SyntheticOptions>("SampleOptions");
  emscripten::function("split", &split);
  emscripten::function("sample", &sample);
}

}  // namespace lowrank::wasm
