#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "tests/core/support.h"

namespace lowrank::testing {

TEST_CASE("normal draws follow the normal distribution, tails included") {
  constexpr int count = 2'000'000;
  std::vector<float> draws(count);
  Random(1).fillNormal(draws);
  for (const double bound : {-3.9, -3.0, -1.5, -0.2, 0.0, 0.1, 0.7, 2.0, 3.7}) {
    const double expected = 0.5 * std::erfc(-bound / std::numbers::sqrt2);
    const auto below = std::ranges::count_if(draws, [&](float draw) { return draw < bound; });
    const double error = std::sqrt(expected * (1 - expected) / count);
    CHECK_THAT(static_cast<double>(below) / count, WithinAbs(expected, 4 * error));
  }
}

TEST_CASE("gamma draws have their shape as mean and variance") {
  constexpr int count = 100'000;
  for (const double shape : {0.4, 1.0, 7.5, 4e5}) {
    Random random(2);
    double total = 0;
    double squares = 0;
    for (int draw = 0; draw < count; ++draw) {
      const double offset = random.gamma(shape) - shape;
      total += offset;
      squares += offset * offset;
    }
    CHECK_THAT(total / count, WithinAbs(0, 4 * std::sqrt(shape / count)));
    CHECK_THAT(squares / count, WithinRel(shape, 0.05));
  }
}

TEST_CASE("neighbouring forks and seeds are uncorrelated") {
  constexpr Index count = 100'000;
  const Random root(0);
  double forks = 0;
  double seeds = 0;
  for (Index part = 0; part < count; ++part) {
    forks += root.fork(part).normal() * root.fork(part + 1).normal();
    seeds += Random(part).fork(1).normal() * Random(part + 1).fork(0).normal();
  }
  CHECK_THAT(forks / count, WithinAbs(0, 0.013));
  CHECK_THAT(seeds / count, WithinAbs(0, 0.013));
}

}  // namespace lowrank::testing
