#include "core/model/check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>

#include "core/base/error.h"
#include "core/base/simd.h"

namespace lowrank {
namespace {

void require(bool holds, const std::string& part) {
  if (holds) return;
  throw Error(ErrorCode::BadModel,
              "The model is damaged: its " + part + " do not fit the rest. Train it again.");
}

LOWRANK_KERNEL bool within(std::span<const float> values, float low, float high) {
  // With no early exit, it vectorises.
  Index outside = 0;
  for (const float value : values) outside += value >= low && value <= high ? 0 : 1;
  return outside == 0;
}

bool within(std::span<const float> values, float largest) {
  return within(values, -largest, largest);
}

bool hasShape(const Matrix& matrix, Index rows, Index columns) {
  return matrix.rows == rows && matrix.columns == columns &&
         matrix.values.size() == std::uint64_t{rows} * columns;
}

// Above anything that training gives, and low enough that a float sum of products stays finite.
constexpr float largestFactor = 1e17F;
constexpr float largestSquare = largestFactor * largestFactor;

void checkSide(const Side& side, Index count, Index rank, const std::string& name) {
  require(side.bias.size() == count && within(side.bias, largestFactor), name + " biases");
  require(hasShape(side.factors, count, rank) && within(side.factors.values, largestFactor),
          name + " factors");
  require(side.variance.values.empty() || (hasShape(side.variance, count, rank) &&
                                           within(side.variance.values, 0, largestSquare)),
          name + " variances");
  require(side.counts.empty() || side.counts.size() == count, name + " counts");
}

bool foldInFits(const Factorization& model) {
  const FoldInRule& rule = model.foldIn;
  const Index rank = model.rank();
  const Matrix& penalty = rule.penalty;
  const bool plain = rule.fit == RowFit::LeastSquares;
  const bool implicit = model.isImplicit();
  const bool diagonal =
      implicit && plain && hasShape(penalty, 1, rank) && within(penalty.values, 0, largestSquare);
  const Index size = !implicit && plain && penalty.rows > rank ? rank + 1 : rank;
  const bool square = hasShape(penalty, size, size) && within(penalty.values, largestSquare);
  const bool sloped = rule.slope.size() == rank
                          ? within(rule.slope, 0, largestSquare)
                          : rule.slope.empty() && rule.fit != RowFit::Divergence;
  return penalty.values.empty() ||
         ((diagonal || square) && sloped && rule.fit <= RowFit::Divergence &&
          within(std::array{rule.perEntry, rule.confidence, rule.unobservedWeight, rule.baseWeight,
                            rule.countWeight},
                 0, largestFactor));
}

void checkFactorization(const Factorization& model, Kind kind, Index userCount, Index itemCount) {
  checkSide(model.users, userCount, model.rank(), "user");
  checkSide(model.items, itemCount, model.rank(), "item");
  require(std::abs(model.mean) <= largestFactor, "mean");
  require(model.kind == kind && foldInFits(model), "fold-in penalties");
  const bool mayLack = kind == Kind::Ratings && model.popularity.empty();
  require(
      (mayLack || model.popularity.size() == itemCount) && within(model.popularity, largestSquare),
      "popularities");
}

// A plain ridge on the factors and the bias, which a prior and variances both assume.
bool hasBiasedRidge(const Model& model) {
  return model.kind == Kind::Ratings && model.foldIn.penalty.rows == model.rank() + 1;
}

void checkChoice(const Model& model, Index userCount, Index itemCount) {
  const Choice& choice = model.choice;
  checkFactorization(choice, Kind::Events, userCount, itemCount);
  require(hasBiasedRidge(model) && choice.foldIn.penalty.rows == 1 &&
              choice.foldIn.fit == RowFit::LeastSquares && !choice.foldIn.fitsCounts &&
              hasShape(choice.pull, choice.rank() + 2, model.rank() + 1) &&
              within(choice.pull.values, largestSquare) &&
              within(choice.users.factors.values, 1.001F) &&
              choice.average.size() == choice.rank() && within(choice.average, 1.001F) &&
              within(choice.items.factors.values, 1e6F) && within(choice.popularity, 1e9F) &&
              within(std::array{choice.softness}, 1e-12F, 1e6F) &&
              within(std::array{choice.reach}, 0, 1e24F) && choice.fewest > 0 &&
              choice.fewest <= choice.most,
          "choices");
}

void checkUncertainty(const Model& model) {
  const auto& [noise, quantiles, userSpread, itemSpread] = model.uncertainty;
  const Side& items = model.items;
  const auto fitsRank = [&](const std::vector<float>& spread) {
    return spread.size() == model.rank() + 1 && within(spread, 0, largestSquare);
  };
  require(hasBiasedRidge(model) && quantiles.size() > 1 && within(quantiles, 1e6F) &&
              within(std::array{noise}, 0, largestSquare) && fitsRank(userSpread) &&
              fitsRank(itemSpread) && items.variance.values.size() == items.factors.values.size() &&
              items.biasVariance.size() == items.bias.size() &&
              within(items.biasVariance, 0, largestSquare),
          "intervals");
}

}  // namespace

void check(const Model& model, Index userCount, Index itemCount) {
  require(std::abs(model.unknownItem) <= largestSquare && model.range.low <= model.range.high,
          "mean and range");
  checkFactorization(model, model.kind, userCount, itemCount);
  if (model.hasChoice()) checkChoice(model, userCount, itemCount);
  if (!model.uncertainty.quantiles.empty()) checkUncertainty(model);
}

}  // namespace lowrank
