#include <cmath>

#include "core/evaluate/ranking_quality.h"
#include "core/evaluate/rating_errors.h"
#include "tests/core/support.h"

namespace lowrank::testing {

TEST_CASE("errors match a worked example, with cold rows in and trained rows out") {
  const Ratings training = read("a,x,5\nb,y,1\n").ratings;
  Model model;
  model.range = {.low = 1, .high = 5};
  model.mean = 3;
  model.users.bias = {1, 0};
  model.users.factors = {.rows = 2, .columns = 1, .values = {2, 1}};
  model.items.bias = {0.5, 0};
  model.items.factors = {.rows = 2, .columns = 1, .values = {-1, 1}};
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

TEST_CASE("ranking metrics match a worked example") {
  const Ratings training = read("a,p,3\nb,q,3\nc,r,3\nc,s,3\nc,t,3\nc,u,3\n").ratings;
  Model model;
  model.users.bias = {0, 0, 0};
  model.users.factors = zeros(3, 0);
  model.items.bias = {6, 5, 4, 3, 2, 1};
  model.items.factors = zeros(6, 0);
  // a is shown q, r, s, and wants q, s, u and one that the model lacks; p was trained on.
  // b is shown p, r, s, and wants r; s is rated too low. c has no hit, and d is unknown.
  const Ratings test =
      read("a,q,5\na,s,4\na,u,5\na,new,5\na,p,5\nb,r,4\nb,s,3\nc,p,1\nd,p,5\n").ratings;
  ThreadPool pool(2);
  const RankingQuality quality =
      rankingQuality(model, training.byUser, alignTo(training.users, training.items, test),
                     {.count = 3, .relevantFrom = 4, .mostUsers = noIndex}, pool);
  const double second = 1 / std::log2(3);
  CHECK(quality.users == 2);
  CHECK_THAT(quality.precision, WithinRel((2.0 / 3 + 1.0 / 3) / 2));
  CHECK_THAT(quality.recall, WithinRel((2.0 / 4 + 1) / 2));
  CHECK_THAT(quality.ndcg, WithinRel((1.5 / (1.5 + second) + second) / 2));
  CHECK_THAT(quality.map, WithinRel(((1 + 2.0 / 3) / 3 + 0.5) / 2));
  CHECK_THAT(quality.coverage, WithinRel(4.0 / 6));
}

}  // namespace lowrank::testing
