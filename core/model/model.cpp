#include "core/model/model.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "core/base/error.h"

namespace lowrank {
namespace {

void require(bool holds, const std::string& part) {
  if (holds) return;
  throw Error(ErrorCode::BadModel,
              "The model is damaged: its " + part + " do not fit the rest. Train it again.");
}

bool within(const std::vector<float>& values, double largest) {
  return std::ranges::all_of(values, [&](float value) { return std::abs(value) <= largest; });
}

bool hasShape(const Matrix& matrix, Index rows, Index columns) {
  return matrix.rows == rows && matrix.columns == columns &&
         matrix.values.size() == std::uint64_t{rows} * columns;
}

// Above anything that training gives, and low enough that a float sum of products stays finite.
constexpr double largestFactor = 1e17;
constexpr double largestSquare = largestFactor * largestFactor;

void checkSide(const Side& side, Index count, Index rank, const std::string& name) {
  require(side.bias.size() == count && within(side.bias, largestFactor), name + " biases");
  require(hasShape(side.factors, count, rank) && within(side.factors.values, largestFactor),
          name + " factors");
  require(side.variance.values.empty() ||
              (hasShape(side.variance, count, rank) && within(side.variance.values, largestSquare)),
          name + " variances");
}

}  // namespace

void check(const Model& model, Index userCount, Index itemCount) {
  require(std::abs(model.mean) <= largestFactor && model.range.low <= model.range.high,
          "mean and range");
  checkSide(model.users, userCount, model.rank(), "user");
  checkSide(model.items, itemCount, model.rank(), "item");
  require(hasShape(model.penalty, model.rank() + 1, model.rank() + 1) &&
              within(model.penalty.values, largestSquare),
          "fold-in penalties");
}

}  // namespace lowrank
