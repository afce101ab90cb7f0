#pragma once

// The core types that both serving and training exchange. `js/engine/data.ts` is their other side.

#include <cstdint>
#include <vector>

#include "bindings/wasm/convert.h"
#include "core/data/attributes.h"
#include "core/data/ratings.h"
#include "core/data/whole_seconds.h"
#include "core/model/model.h"
#include "core/model/selection.h"

namespace lowrank::wasm {

LOWRANK_NAMES(Kind, "ratings", "events");
LOWRANK_FIELDS(Range, low, high);
LOWRANK_FIELDS(IdList, bytes, starts);
LOWRANK_FIELDS(SparseRows, columnCount, starts, columns, values);
LOWRANK_FIELDS(Ratings, kind, range, users, items, byUser, times, sequence);
LOWRANK_FIELDS(Attributes, ids, names, features, groups);
LOWRANK_FIELDS(Matrix, rows, columns, values);
LOWRANK_FIELDS(Side, bias, factors, variance, biasVariance, counts);
LOWRANK_NAMES(RowFit, "least-squares", "non-negative", "divergence");
LOWRANK_FIELDS(FoldInRule, penalty, perEntry, confidence, unobservedWeight, fit, slope, fitsCounts,
               unratedAreZeros, baseWeight, countWeight);
LOWRANK_FIELDS(Choice, kind, mean, users, items, foldIn, popularity, softness, average, reach,
               fewest, most, pull);
LOWRANK_FIELDS(Uncertainty, noise, quantiles, userSpread, itemSpread);
LOWRANK_FIELDS(Model, kind, range, mean, users, items, foldIn, popularity, unknownItem, choice,
               uncertainty);
LOWRANK_FIELDS(NamedModel, parameters, users, items);
LOWRANK_FIELDS(Selection, count, includeSeen, exclude, only, byChoice);

template <>
inline val toJs(const Ratings& value) {
  val object = val::object();
  Fields<Ratings>::each([&](const char* name, auto member) {
    if constexpr (std::is_same_v<decltype(member), decltype(&Ratings::times)>) {
      // Times are the largest part of ratings, and whole seconds fit in half of the bytes.
      const auto seconds = asWholeSeconds(value.times);
      object.set(name, seconds ? toJs(*seconds) : toJs(value.times));
    } else {
      object.set(name, toJs(value.*member));
    }
  });
  return object;
}

}  // namespace lowrank::wasm
