#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>

#include "core/data/buckets.h"
#include "core/data/split.h"
#include "core/data/synthetic.h"
#include "core/data/update.h"
#include "core/data/whole_seconds.h"
#include "tests/core/support.h"

namespace lowrank::testing {
namespace {

using Cells = std::map<std::pair<std::string, std::string>, float>;

Cells cellsOf(const SparseRows& rows, const IdList& rowIds, const IdList& columnIds) {
  Cells cells;
  for (Index row = 0; row < rows.rowCount(); ++row) {
    for (Index entry = 0; entry < rows[row].size(); ++entry) {
      cells[{std::string(rowIds[row]), std::string(columnIds[rows[row].columns[entry]])}] =
          rows[row].values[entry];
    }
  }
  return cells;
}

Cells cellsOf(const Ratings& ratings) {
  return cellsOf(ratings.byUser, ratings.users, ratings.items);
}

Ratings small(std::uint32_t seed = 0) {
  return synthesize({.users = 60, .items = 40, .ratings = 500, .seed = seed});
}

}  // namespace

TEST_CASE("ids are opaque, numbered in order of first sight, and survive a list") {
  IdMap ids;
  CHECK(ids.add("007") == 0);
  CHECK(ids.add("7") == 1);
  CHECK(ids.add("007") == 0);
  for (Index number = 2; number < 1000; ++number)
    REQUIRE(ids.add("é" + std::to_string(number)) == number);
  const IdMap restored(ids.toList());
  CHECK(restored.find("é999") == 999);
  CHECK(restored.find("07") == noIndex);
}

TEST_CASE("ids are found in a longer list as in a shorter one") {
  IdList few;
  IdList many;
  for (const char* id : {"c", "none", "a"}) few.append(id);
  for (const char* id : {"a", "b", "c", "d"}) many.append(id);
  CHECK(findAll(few, many) == std::vector<Index>{2, noIndex, 0});
  CHECK(findAll(many, few) == std::vector<Index>{2, noIndex, 0, noIndex});
}

TEST_CASE("buckets sort as a stable sort does, on any thread count") {
  Random random(1);
  for (Index round = 0; round < 12; ++round) {
    ThreadPool pool(1 + round % 4);
    const Index count = 1 + random.below(300);
    std::vector<Index> keys(round < 2 ? round : random.below(30'000));
    for (Index& key : keys) key = random.below(count);
    std::vector<Index> positions(keys.size());
    std::iota(positions.begin(), positions.end(), 0);
    const Buckets buckets(keys, count, pool);
    const std::vector<Index> sorted = buckets.sorted(positions, pool);
    std::ranges::stable_sort(positions, {}, [&](Index position) { return keys[position]; });
    REQUIRE(sorted == positions);
    REQUIRE(buckets.starts()[1] == std::ranges::count(keys, 0));
  }
}

TEST_CASE("a transpose holds the same cells, the same way on any thread count") {
  const Ratings ratings = small();
  ThreadPool one(1);
  ThreadPool three(3);
  const SparseRows byItem = transpose(ratings.byUser, three);
  Cells swapped;
  for (const auto& [pair, value] : cellsOf(ratings)) swapped[{pair.second, pair.first}] = value;
  CHECK(cellsOf(byItem, ratings.items, ratings.users) == swapped);
  CHECK(byItem.columns == transpose(ratings.byUser, one).columns);
}

TEST_CASE("a split parts the cells, at the fraction asked for") {
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    const Ratings ratings = small(seed);
    const auto [training, test] = split(ratings, SplitBy::Random, 0.2, seed);
    REQUIRE(test.byUser.size() == 100);
    REQUIRE(training.byUser.size() == 400);
    Cells joined = cellsOf(training);
    joined.merge(cellsOf(test));
    REQUIRE(joined == cellsOf(ratings));
    // No id is left without a rating.
    REQUIRE(std::ranges::adjacent_find(test.byUser.starts) == test.byUser.starts.end());
    REQUIRE(std::set(test.byUser.columns.begin(), test.byUser.columns.end()).size() ==
            test.items.size());
  }
}

TEST_CASE("a split holds out every row equally often, and leaves no side empty") {
  const Ratings ratings = read("a,x,1\nb,x,2\na,y,3\nc,z,4\n").ratings;
  std::map<float, int> heldOut;
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    ++heldOut[split(ratings, SplitBy::Random, 0.001, seed).test.byUser.values.at(0)];
  }
  for (const float value : {1.0F, 2.0F, 3.0F, 4.0F}) CHECK_THAT(heldOut[value], WithinAbs(500, 80));
  CHECK(split(ratings, SplitBy::Random, 0.999, 0).training.byUser.size() == 1);
  CHECK_THROWS_WITH(split(read("a,x,3").ratings, SplitBy::Random, 0.5, 0),
                    StartsWith("INVALID_ARGUMENT"));
}

TEST_CASE("a split by user holds out each user's share, and never all of their rows") {
  const Ratings ratings = small();
  const auto [training, test] = split(ratings, SplitBy::User, 0.25, 1);
  REQUIRE(training.users.bytes == ratings.users.bytes);
  for (Index user = 0; user < 60; ++user) {
    CHECK_THAT(training.byUser[user].size(), WithinAbs(0.75 * ratings.byUser[user].size(), 1));
  }
  CHECK_THAT(test.byUser.size(), WithinAbs(125, 2));
  CHECK_THROWS_WITH(split(read("a,x,3\nb,x,2").ratings, SplitBy::User, 0.5, 0),
                    ContainsSubstring("No user has two"));
}

TEST_CASE("a split by time holds out the latest rows") {
  const Ratings ratings =
      read("user,item,rating,time\na,x,1,40\nb,x,2,10\na,y,3,\nc,x,4,30\nb,y,5,30\n").ratings;
  CHECK(listed(split(ratings, SplitBy::Time, 0.4, 0).test) == "a,x,1; b,y,5");
  CHECK_THROWS_WITH(split(small(), SplitBy::Time, 0.5, 0), ContainsSubstring("no times"));
}

TEST_CASE("new rows replace stored ones of the same pair, events too") {
  const Ratings ratings = update(read("a,x,1\nb,x,4\n").ratings, read("c,y,5\na,x,3\n").ratings);
  CHECK(listed(ratings) == "a,x,3; b,x,4; c,y,5");
  CHECK((ratings.range.low == 1 && ratings.range.high == 5));
  CHECK(listed(update(read("user,item,count\na,x,7\nb,y,1").ratings,
                      read("a,x,2\nb,y,0").ratings)) == "a,x,2");
}

TEST_CASE("synthetic data has the size asked for, in distinct pairs") {
  for (const Index size : {60, 61, 500, 1199, 1200}) {
    const Ratings ratings = synthesize({.users = 60, .items = 40, .ratings = size, .seed = 3});
    CHECK(ratings.users.size() == 60);
    CHECK(cellsOf(ratings).size() == size);
  }
  CHECK(cellsOf(small(1)) == cellsOf(small(1)));
  CHECK(cellsOf(small(1)) != cellsOf(small(2)));
  CHECK_THROWS_WITH(synthesize({.users = 60, .items = 40, .ratings = 1201, .seed = 0}),
                    ContainsSubstring("from 60 to 1200"));
}

TEST_CASE("times take four bytes only if none changes") {
  std::vector<double> times(40'000, 1'700'000'001);
  times[0] = 0;
  times[1] = 4'294'967'295;
  CHECK(std::ranges::equal(asWholeSeconds(times).value_or(std::vector<std::uint32_t>()), times));
  for (const double other : {-1.0, 0.5, 1e9 + 0.25, 0x1p32, 1.7e12, 0x1p52, 1e300, std::nan("")}) {
    times.back() = other;
    CHECK(!asWholeSeconds(times));
  }
}

}  // namespace lowrank::testing
