#include "core/train/descent/block_grid.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace lowrank::descent {
namespace {

struct Banding {
  std::vector<Index> order;
  std::vector<Index> slots;
  std::vector<Index> bands;
};

// Gives each band about the same number of ratings.
Banding dealRows(const SparseRows& rows, Index bands, bool shuffle, Random random) {
  Banding banding{.order = shuffled(rows.rowCount(), random),
                  .slots = std::vector<Index>(rows.rowCount()),
                  .bands = std::vector<Index>(rows.rowCount())};
  if (!shuffle) std::ranges::sort(banding.order);
  std::uint64_t before = 0;
  for (Index slot = 0; slot < rows.rowCount(); ++slot) {
    const Index row = banding.order[slot];
    banding.slots[row] = slot;
    banding.bands[row] = static_cast<Index>((before + rows[row].size() / 2) * bands / rows.size());
    before += rows[row].size();
  }
  return banding;
}

// Blocks of about 16,000 ratings outweigh the wait between rounds. An even count suits two cores.
Index bandsFor(Index ratings) {
  return std::clamp<Index>(2 * static_cast<Index>(std::sqrt(ratings / 60000.0)), 1, 32);
}

LOWRANK_KERNEL void countRow(SparseRow row, const Banding& items, Index* counts) {
  for (const Index item : row.columns) ++counts[items.bands[item]];
}

LOWRANK_KERNEL void placeRow(SparseRow row, Index slot, const Banding& items, Index* next,
                             Entry* entries) {
  for (Index entry = 0; entry < row.size(); ++entry) {
    const Index item = row.columns[entry];
    entries[next[items.bands[item]]++] = {
        .user = slot, .item = items.slots[item], .rating = row.values[entry]};
  }
}

}  // namespace

BlockGrid::BlockGrid(const TrainingData& data, bool shuffle, Random random, ThreadPool& pool)
    : bands_(shuffle ? bandsFor(data.byUser.size()) : 1),
      starts_(bands_ * bands_ + 1),
      entries_(data.byUser.size()) {
  const Banding users = dealRows(data.byUser, bands_, shuffle, random.fork(0));
  const Banding items = dealRows(data.byItem, bands_, shuffle, random.fork(1));
  const auto inBand = [&](Index band) {
    return std::ranges::equal_range(users.order, band, {},
                                    [&](Index user) { return users.bands[user]; });
  };
  pool.parallelFor(bands_, [&](Index band, Index) {
    std::array<Index, 32> counts{};
    for (const Index user : inBand(band)) countRow(data.byUser[user], items, counts.data());
    std::copy_n(counts.begin(), bands_, &starts_[band * bands_ + 1]);
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  pool.parallelFor(bands_, [&](Index band, Index) {
    const Index* starts = &starts_[std::size_t{band} * bands_];
    std::array<Index, 32> next{};
    std::copy_n(starts, bands_, next.begin());
    for (const Index user : inBand(band))
      placeRow(data.byUser[user], users.slots[user], items, next.data(), entries_.data());
    Random own = random.fork(2 + band);
    for (Index block = 0; shuffle && block < bands_; ++block)
      own.shuffle(std::span(entries_).first(starts[block + 1]).subspan(starts[block]));
  });
  userSlots = users.slots;
  itemSlots = items.slots;
}

}  // namespace lowrank::descent
