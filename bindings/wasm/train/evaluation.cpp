#include "bindings/wasm/shapes.h"
#include "bindings/wasm/train/threads.h"
#include "core/evaluate/rating_errors.h"

namespace lowrank::wasm {

LOWRANK_FIELDS(RatingErrors, rmse, mae, scored, cold, overlap);

namespace {

Js<RatingErrors> evaluate(const Js<Model>& model, const Js<IdList>& users, const Js<IdList>& items,
                          const Js<SparseRows>& seen, const Js<Ratings>& test) {
  return Js<RatingErrors>(ratingErrors(*model, *seen, alignTo(*users, *items, *test), pool()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(evaluation) {
  declare<RatingErrors>("RatingErrors");
  emscripten::function("evaluate", &evaluate);
}

}  // namespace lowrank::wasm
