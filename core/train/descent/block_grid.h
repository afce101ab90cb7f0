#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "core/train/descent/state.h"

namespace lowrank::descent {

struct Entry {
  Index user;
  Index item;
  float rating;
};

// The ratings, cut into a grid so that threads can step on blocks that share no user and no item
// (Gemulla et al. 2011). The grid depends on the data alone, so any thread count gives one result.
//
// Rows are dealt to the bands in a random order: by order of first sight, the popular items would
// all fall in one. They are renumbered into slots, so that a band's rows lie together in memory.
class BlockGrid {
 public:
  // Without `shuffle` there is one block, in the order of the users.
  BlockGrid(const TrainingData& data, bool shuffle, Random random, ThreadPool& pool);

  // Calls `body(entries)` for every block, in a random order, and adds up what it returns.
  template <typename Body>
  double sumOverBlocks(Random random, ThreadPool& pool, const Body& body) {
    std::vector<double> totals(bands_);
    for (const Index shift : shuffled(bands_, random)) {
      pool.parallelFor(bands_, [&](Index band, Index) {
        const Index block = band * bands_ + (band + shift) % bands_;
        // In pieces, so that V8 can switch to optimised code within the first pass.
        for (Index first = starts_[block]; first < starts_[block + 1]; first += 4096) {
          totals[band] += body(std::span(entries_).subspan(
              first, std::min<Index>(4096, starts_[block + 1] - first)));
        }
      });
    }
    return std::accumulate(totals.begin(), totals.end(), 0.0);
  }

  std::vector<Index> userSlots;
  std::vector<Index> itemSlots;

 private:
  Index bands_;
  std::vector<Index> starts_;
  std::vector<Entry> entries_;
};

}  // namespace lowrank::descent
