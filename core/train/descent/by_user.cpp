// The schedules that go user by user. Each user touches all of their items, so they use one thread.

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/train/descent/schedules.h"

namespace lowrank::descent {
namespace {

class UserTrainer final : public Trainer {
 public:
  UserTrainer(Setup setup, UserVector vector)
      : setup_(std::move(setup)),
        rule_(setup_.rule),
        vector_(vector),
        width_(padded(setup_.options.factors)),
        users_(setup_.model.users, {}),
        items_(setup_.model.items, {}),
        second_(secondVectors()),
        sum_(width_),
        before_(width_),
        whole_(width_),
        order_(setup_.data.byUser.longest) {
    setup_.model = {};
  }

  double step() override {
    const Random random = setup_.random.fork(3 + passes_++);
    std::vector<Index> users = shuffled(setup_.data.byUser.rowCount(), random);
    if (!setup_.options.shuffle) std::ranges::sort(users);
    double squares = 0;
    for (const Index user : users)
      squares +=
          vector_ == UserVector::Free ? stepOnSum(user) : stepWithImplicit(user, random.fork(user));
    return loss_ = std::sqrt(squares / setup_.data.byUser.size());
  }

  Model snapshot() const override {
    Side users = users_.toSide();
    const Side items = items_.toSide();
    const Matrix& vectors = vector_ == UserVector::Shared ? items.factors : second_;
    for (Index user = 0; vector_ != UserVector::Free && user < users.factors.rows; ++user) {
      const auto factors = users.factors[user];
      if (vector_ != UserVector::FreeAndImplicit) std::ranges::fill(factors, 0.0F);
      const SparseRow row = setup_.data.byUser[user];
      const float norm = normOf(row);
      for (const Index item : row.columns) {
        for (Index factor = 0; factor < factors.size(); ++factor)
          factors[factor] += norm * vectors[item][factor];
      }
    }
    return toModel(std::move(users), items, rule_, loss_, setup_.data, setup_.pool);
  }

 private:
  // A model keeps only their sums, so a continued SVD++ has these in p and begins them anew.
  Matrix secondVectors() const {
    const bool used = vector_ == UserVector::FreeAndImplicit || vector_ == UserVector::Implicit;
    Matrix vectors = zeros(used ? setup_.data.byItem.rowCount() : 0, width_);
    Random random = setup_.random.fork(2);
    for (Index item = 0; !setup_.continued && item < vectors.rows; ++item) {
      for (float& value : vectors[item].first(setup_.options.factors))
        value = static_cast<float>(setup_.options.initialDeviation) * random.normal();
    }
    return vectors;
  }

  float normOf(SparseRow row) const {
    return 1 / std::sqrt(static_cast<float>(row.size() +
                                            (vector_ == UserVector::FreeAndImplicit ? 0 : 1)));
  }

  float* implicitOf(Index item) {
    return vector_ == UserVector::Shared ? items_[item].factors : second_[item].data();
  }

  // Ma's incomplete incremental learning: every gradient is taken before the user moves.
  LOWRANK_KERNEL float stepOnSum(Index index) {
    const SparseRow row = setup_.data.byUser[index];
    const Row user = users_[index];
    blend(sum_.data(), 0, user.factors, -rule_.userPenalty, width_);
    float squares = 0;
    float biasPulls = 0;
    float curvature = rule_.userPenalty;
    for (Index entry = 0; entry < row.size(); ++entry) {
      const Row item = items_[row.columns[entry]];
      const float error =
          rule_.error(row.values[entry], user, item, dot(user.factors, item.factors, width_));
      const float step = rule_.stepFor(item, error);
      const float pull = rule_.biasPull(error, user, item);
      squares += error * error;
      biasPulls += pull;
      curvature += dot(item.factors, item.factors, width_);
      blend(sum_.data(), 1, item.factors, error, width_);
      blend(item.factors, 1 - step * rule_.itemPenalty, user.factors, step * error, width_);
      rule_.moveBias(item, step, pull, rule_.itemPenalty);
    }
    blend(user.factors, 1, sum_.data(), rule_.stepForSum(curvature), width_);
    user.bias() += rule_.biasChange(user, biasPulls, row.size(), rule_.userPenalty);
    return squares;
  }

  // Each rating would move all of the user's implicit vectors alike. So only their sum is moved,
  // and the change is handed out once at the end: the same steps in O(ratings), not O(ratings²).
  LOWRANK_KERNEL float stepWithImplicit(Index index, Random random) {
    const SparseRow row = setup_.data.byUser[index];
    const Row user = users_[index];
    const float norm = normOf(row);
    const float reach = norm * static_cast<float>(row.size());
    const float free = vector_ == UserVector::FreeAndImplicit ? 1 : 0;
    // Shared vectors pay their penalty as the items' own.
    const float penalty = vector_ == UserVector::Shared ? 0 : rule_.itemPenalty;
    std::ranges::fill(sum_, 0.0F);
    for (const Index item : row.columns) blend(sum_.data(), 1, implicitOf(item), norm, width_);
    before_ = sum_;
    const auto order = std::span(order_).first(row.size());
    std::iota(order.begin(), order.end(), 0);
    if (setup_.options.shuffle) random.shuffle(order);

    float squares = 0;
    float kept = 1;
    for (const Index entry : order) {
      const Row item = items_[row.columns[entry]];
      whole_ = sum_;
      blend(whole_.data(), 1, user.factors, free, width_);
      const float error =
          rule_.error(row.values[entry], user, item, dot(whole_.data(), item.factors, width_));
      const float userStep = rule_.stepFor(user, error);
      const float itemStep = rule_.stepFor(item, error);
      squares += error * error;
      rule_.moveBiases(user, item, userStep, itemStep, error);
      blend(user.factors, 1 - userStep * rule_.userPenalty, item.factors, free * userStep * error,
            width_);
      blend(sum_.data(), 1 - userStep * penalty, item.factors, userStep * error * norm * reach,
            width_);
      blend(item.factors, 1 - itemStep * rule_.itemPenalty, whole_.data(), itemStep * error,
            width_);
      kept *= 1 - userStep * penalty;
      // Floats this small are slow, and as good as 0.
      if (std::abs(kept) < 1e-20F) kept = 0;
    }
    blend(sum_.data(), 1, before_.data(), -kept, width_);
    for (const Index item : row.columns)
      blend(implicitOf(item), kept, sum_.data(), 1 / reach, width_);
    return squares;
  }

  Setup setup_;
  Rule rule_;
  UserVector vector_;
  Index width_;
  Rows users_;
  Rows items_;
  // Each item's y or w.
  Matrix second_;
  std::vector<float> sum_;
  std::vector<float> before_;
  std::vector<float> whole_;
  std::vector<Index> order_;
  Index passes_ = 0;
  double loss_ = 0;
};

}  // namespace

std::unique_ptr<Trainer> byUser(Setup setup, UserVector vector) {
  return std::make_unique<UserTrainer>(std::move(setup), vector);
}

}  // namespace lowrank::descent
