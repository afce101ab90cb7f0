#include "core/data/synthetic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/simd.h"
#include "core/data/rating_rows.h"
#include "core/data/sample_films.h"

namespace lowrank {
namespace {

// The first is a film's quality or a user's generosity.
using Traits = std::array<float, 4>;

// Heavy-tailed, with at least one a user and at most half of the films.
std::vector<Index> drawActivity(const SyntheticOptions& options, Random random) {
  std::vector<double> weights(options.users);
  for (double& weight : weights) weight = std::exp(0.7 * random.normal());
  double weightLeft = std::accumulate(weights.begin(), weights.end(), 0.0);
  double ratingsLeft = options.ratings;
  const double most = std::floor(options.items / 2.0);
  std::vector<Index> counts;
  for (const double weight : weights) {
    const auto usersAfter = static_cast<double>(options.users - 1 - counts.size());
    const double count = std::clamp(std::round(ratingsLeft * weight / weightLeft),
                                    std::max(1.0, ratingsLeft - most * usersAfter),
                                    std::min(most, ratingsLeft - usersAfter));
    counts.push_back(static_cast<Index>(count));
    ratingsLeft -= count;
    weightLeft = std::max(weightLeft - weight, 1e-9);
  }
  return counts;
}

class Generator {
 public:
  explicit Generator(const SyntheticOptions& options)
      : random_(options.seed),
        films_(options.items),
        ratedBy_(options.items, noIndex),
        indices_(options.items, noIndex) {
    for (Traits& film : films_) random_.fillNormal(film);
  }

  LOWRANK_KERNEL void addUser(Index count) {
    const Index user = users_.size();
    users_.append("user-" + std::to_string(user + 1));
    Traits traits;
    std::array<float, genreCount> likes{};
    std::array<float, familyCount> families{};
    random_.fillNormal(traits);
    random_.fillNormal(families);
    for (Index genre = 0; genre < genreCount; ++genre) {
      likes[genre] = 0.6F * families[familyOf(genre)] + 0.5F * random_.normal();
    }
    while (count > 0) {
      // Early films are the popular ones.
      const double place = random_.uniform();
      const auto film =
          static_cast<Index>(place * place * std::sqrt(place) * static_cast<double>(films_.size()));
      const Traits& its = films_[film];
      const double liking =
          likes[genreOf(film)] +
          0.2 * std::inner_product(its.begin() + 1, its.end(), traits.begin() + 1, 0.0);
      if (ratedBy_[film] == user || random_.uniform() * (1 + std::exp(-liking)) > 1) continue;
      ratedBy_[film] = user;
      const double opinion =
          3.2 + 0.35 * traits[0] + 0.3 * its[0] + liking + 0.4 * random_.normal();
      add(user, film, static_cast<float>(std::clamp(std::round(opinion), 1.0, 5.0)));
      --count;
    }
  }

  Ratings finish() && {
    Ratings ratings = groupByUser(std::move(rows_), std::move(users_), std::move(items_));
    ratings.range = {.low = 1, .high = 5};
    return ratings;
  }

 private:
  void add(Index user, Index film, float rating) {
    if (indices_[film] == noIndex) {
      indices_[film] = items_.size();
      items_.append(filmName(film));
    }
    rows_.users.push_back(user);
    rows_.items.push_back(indices_[film]);
    rows_.values.push_back(rating);
  }

  Random random_;
  std::vector<Traits> films_;
  std::vector<Index> ratedBy_;
  std::vector<Index> indices_;
  IdList users_;
  IdList items_;
  RatingRows rows_;
};

}  // namespace

Ratings synthesize(const SyntheticOptions& options) {
  const std::uint64_t most = std::uint64_t{options.users} * (options.items / 2);
  if (options.ratings < options.users || options.ratings > most) {
    throw Error(ErrorCode::InvalidArgument,
                "A sample of " + std::to_string(options.users) + " users and " +
                    std::to_string(options.items) + " items needs `ratings` from " +
                    std::to_string(options.users) + " to " + std::to_string(most) + ", not " +
                    std::to_string(options.ratings) + ".");
  }
  Generator generator(options);
  for (const Index count : drawActivity(options, Random(options.seed).fork(0)))
    generator.addUser(count);
  return std::move(generator).finish();
}

}  // namespace lowrank
