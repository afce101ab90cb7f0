#include "core/train/trials.h"

#include <limits>

#include "core/evaluate/rating_errors.h"

namespace lowrank {

double Trials::score(const Training& training, ThreadPool& pool) {
  constexpr double nothing = std::numeric_limits<double>::quiet_NaN();
  last_ = training.model();
  if (last_.kind == Kind::Events)
    return rankingQuality(last_, data_->byUser, test_, options_, pool).ndcg;
  const RatingErrors errors = ratingErrors(last_, data_->byUser, test_, pool);
  return errors.scored > 0 ? errors.rmse : nothing;
}

}  // namespace lowrank
