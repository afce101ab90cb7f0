#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>

#include "core/evaluate/rating_errors.h"
#include "core/model/fold_in.h"
#include "core/model/recommender.h"
#include "tests/core/support.h"

namespace lowrank::testing {
namespace {

Side randomSide(Index rows, Index rank, Random& random) {
  Side side{.bias = randomMatrix(rows, 1, random).values,
            .factors = randomMatrix(rows, rank, random),
            .variance = randomMatrix(rows, rank, random)};
  for (float& variance : side.variance.values) variance *= variance / 10;
  return side;
}

Model randomModel(Index users, Index items, Index rank, Random& random) {
  Model model{.range = {.low = 1, .high = 5},
              .mean = 3,
              .users = randomSide(users, rank, random),
              .items = randomSide(items, rank, random),
              .penalty = zeros(rank + 1, rank + 1)};
  for (Index row = 0; row <= rank; ++row) model.penalty[row][row] = 1 + static_cast<float>(row);
  return model;
}

IdList numbered(Index count) {
  IdList ids;
  for (Index number = 0; number < count; ++number) ids.append(std::to_string(number));
  return ids;
}

}  // namespace

TEST_CASE("top-N agrees with sorting every prediction") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Index items = 1 + random.below(150);
    Model model = randomModel(1, items, random.below(3) * random.below(9), random);
    // Coarse biases make ties where there are no factors.
    for (float& bias : model.items.bias) bias = std::round(bias);
    const Recommender recommender(model, numbered(1), numbered(items));
    const Person person{.user = 0, .items = {random.below(items), noIndex}, .values = {}};
    const Selection selection{.count = random.below(items + 5),
                              .includeSeen = false,
                              .exclude = {random.below(items)},
                              .only = {}};

    std::vector<Index> expected(items);
    std::iota(expected.begin(), expected.end(), 0);
    std::erase(expected, person.items[0]);
    std::erase(expected, selection.exclude[0]);
    std::ranges::stable_sort(expected, std::greater(), [&](Index item) {
      return recommender.predict(person, item).scores[0];
    });
    expected.resize(std::min<std::size_t>(expected.size(), selection.count));
    REQUIRE(recommender.recommend(person, selection).items == expected);
  }
}

TEST_CASE("fold-in agrees with least squares on the stacked system") {
  Random random(2);
  constexpr Index rank = 5;
  const Model model = randomModel(1, 9, rank, random);
  const std::vector<Index> items{7, 2, 4};
  const std::vector<float> values{5, 1, 3.5};

  Eigen::MatrixXd system = Eigen::MatrixXd::Zero(3 + rank + 1, rank + 1);
  Eigen::VectorXd targets = Eigen::VectorXd::Zero(system.rows());
  for (Index column = 0; column <= rank; ++column) {
    double penalty = model.penalty[column][column];
    for (Index row = 0; row < 3; ++row) {
      system(row, column) = column < rank ? model.items.factors[items[row]][column] : 1;
      targets[row] = values[row] - model.mean - model.items.bias[items[row]];
      if (column < rank) penalty += model.items.variance[items[row]][column];
    }
    system(3 + column, column) = std::sqrt(penalty);
  }
  const Eigen::VectorXd expected = system.householderQr().solve(targets);
  const std::vector<float> actual = foldIn(model, {.columns = items, .values = values});
  for (Index column = 0; column <= rank; ++column)
    CHECK_THAT(actual[column], WithinAbs(expected[column], 1e-5));
}

TEST_CASE("a model whose parts do not fit is refused") {
  Random random(3);
  const Model sound = randomModel(2, 3, 4, random);
  const auto refused = [&](auto damage) {
    Model model = sound;
    IdList items = numbered(3);
    damage(model, items);
    CHECK_THROWS_WITH(Recommender(model, numbered(2), items), StartsWith("BAD_MODEL"));
  };
  refused([](Model& model, IdList&) { model.items.bias.pop_back(); });
  refused([](Model& model, IdList&) { model.users.factors = zeros(2, 3); });
  refused([](Model& model, IdList&) { model.items.variance = zeros(1, 4); });
  refused([](Model& model, IdList&) { model.penalty = zeros(4, 4); });
  refused([](Model& model, IdList&) { model.range.low = 9; });
  refused([](Model& model, IdList&) {
    model.items.factors[1][1] = std::numeric_limits<float>::quiet_NaN();
  });
  refused([](Model&, IdList& items) { items.starts[1] = 99; });
  refused([](Model&, IdList& items) { items.bytes[1] = '0'; });
}

TEST_CASE("errors match a worked example, with cold rows in and trained rows out") {
  const Ratings training = read("a,x,5\nb,y,1\n").ratings;
  const Model model{.range = {.low = 1, .high = 5},
                    .mean = 3,
                    .users = {.bias = {1, 0},
                              .factors = {.rows = 2, .columns = 1, .values = {2, 1}},
                              .variance = {}},
                    .items = {.bias = {0.5, 0},
                              .factors = {.rows = 2, .columns = 1, .values = {-1, 1}},
                              .variance = {}},
                    .penalty = zeros(2, 2)};
  // Predictions: a,y is 6 and clipped to 5; b,x is 2.5; c,x is 3.5; a,z is 4.
  const Ratings test = read("a,y,4\nb,x,2\nc,x,1.5\na,x,5\na,z,4\n").ratings;
  ThreadPool pool(2);
  const RatingErrors errors =
      ratingErrors(model, training.byUser, alignTo(training.users, training.items, test), pool);
  CHECK_THAT(errors.rmse, WithinRel(std::sqrt((1 + 0.25 + 4 + 0) / 4)));
  CHECK_THAT(errors.mae, WithinRel((1 + 0.5 + 2 + 0) / 4));
  CHECK(errors.cold == 2);
  CHECK(errors.overlap == 1);
}

}  // namespace lowrank::testing
