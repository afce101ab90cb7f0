#include "core/base/thread_pool.h"

#include <Eigen/ThreadPool>
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace lowrank {
namespace {

struct alignas(128) Share {
  std::atomic<Index> next;
  Index end = 0;
};

// Counts the threads that are at work on one loop. A helper that wakes after the last has left
// stays out, so a short loop never waits for one that is asleep or has lost its core.
class Attendance {
 public:
  bool enter() {
    for (Index now = present_; now > 0;) {
      if (present_.compare_exchange_weak(now, now + 1)) return true;
    }
    return false;
  }

  void leave() {
    if (--present_ == 0) emptied_.Notify();
  }

  void waitUntilEmpty() { emptied_.Wait(); }

 private:
  // The caller is there from the start.
  std::atomic<Index> present_ = 1;
  Eigen::Notification emptied_;
};

}  // namespace

// Eigen's pool, since Emscripten's std::barrier and atomic waits poll with sleeps of up to 8 ms.
struct ThreadPool::Helpers : Eigen::ThreadPool {
  using Eigen::ThreadPool::ThreadPoolTempl;
};

ThreadPool::ThreadPool(Index capacity)
    : capacity_(std::max<Index>(capacity, 1)), limit_(capacity_) {
  if (capacity_ > 1) helpers_ = std::make_unique<Helpers>(static_cast<int>(capacity_ - 1));
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::limitTo(Index threads) { limit_ = std::clamp<Index>(threads, 1, capacity_); }

void ThreadPool::parallelFor(Index tasks, const Body& body) {
  if (tasks == 0) return;
  // Each thread begins with the same share of the tasks in every loop, and so finds their data in
  // its own cache. Only then does it help with the other shares.
  const Index threads = std::min(limit_, tasks);
  std::vector<Share> shares(threads);
  for (Index thread = 0; thread < threads; ++thread) {
    shares[thread].next = static_cast<Index>(std::uint64_t{tasks} * thread / threads);
    shares[thread].end = static_cast<Index>(std::uint64_t{tasks} * (thread + 1) / threads);
  }
  const auto work = [&](Index thread, Index home) {
    for (Index turn = 0; turn < threads; ++turn) {
      Share& share = shares[(home + turn) % threads];
      for (Index task = share.next++; task < share.end; task = share.next++) body(task, thread);
    }
  };
  const auto attendance = std::make_shared<Attendance>();
  for (Index thread = 1; thread < threads; ++thread) {
    helpers_->Schedule([&, thread, attendance] {
      if (!attendance->enter()) return;
      work(thread, helpers_->CurrentThreadId() + 1);
      attendance->leave();
    });
  }
  work(0, 0);
  attendance->leave();
  attendance->waitUntilEmpty();
}

}  // namespace lowrank
