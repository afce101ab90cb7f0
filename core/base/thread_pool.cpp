#include "core/base/thread_pool.h"

#include <Eigen/ThreadPool>
#include <algorithm>
#include <atomic>

namespace lowrank {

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
  std::atomic<Index> next = 0;
  const auto work = [&](Index thread) {
    for (Index task = next++; task < tasks; task = next++) body(task, thread);
  };
  const Index threads = std::min(limit_, tasks);
  Eigen::Barrier finished(threads - 1);
  for (Index thread = 1; thread < threads; ++thread) {
    helpers_->Schedule([&, thread] {
      work(thread);
      finished.Notify();
    });
  }
  work(0);
  finished.Wait();
}

}  // namespace lowrank
