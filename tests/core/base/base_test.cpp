#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/checksum.h"
#include "core/base/thread_pool.h"
#include "tests/core/support.h"

namespace lowrank::testing {

TEST_CASE("the parallel loop runs each task once, on the threads allowed") {
  ThreadPool pool(4);
  for (const Index limit : {4, 1, 2}) {
    pool.limitTo(limit);
    for (Index tasks = 0; tasks < 200; tasks += 3) {
      std::vector<Index> runs(tasks);
      std::vector<Index> threads(tasks);
      pool.parallelFor(tasks, [&](Index task, Index thread) {
        ++runs[task];
        threads[task] = thread;
      });
      REQUIRE(runs == std::vector<Index>(tasks, 1));
      REQUIRE(std::ranges::all_of(threads, [&](Index thread) { return thread < limit; }));
    }
  }
}

TEST_CASE("the checksum gives CRC-32's check value, wherever the bytes are cut") {
  const std::vector<std::uint8_t> digits{'1', '2', '3', '4', '5', '6', '7', '8', '9'};
  for (std::size_t cut = 0; cut <= digits.size(); ++cut) {
    const std::span bytes(digits);
    CHECK(crc32(bytes.subspan(cut), crc32(bytes.first(cut), 0)) == 0xCBF43926);
  }
}

TEST_CASE("quoted text has no control characters, and is cut between characters") {
  CHECK(quote("a\x1B[2Jb") == "\"a�[2Jb\"");
  CHECK(quote(std::string(59, 'x') + "éé") == '"' + std::string(59, 'x') + "é…\"");
}

}  // namespace lowrank::testing
