#include "core/data/whole_seconds.h"

#include <algorithm>
#include <bit>

#include "core/base/simd.h"

namespace lowrank {
namespace {

LOWRANK_KERNEL bool narrow(std::span<const double> times, std::uint32_t* seconds) {
  Index changed = 0;
  for (const double time : times) {
    // The sum holds a whole number in its low bits. A cast would need a check of the range.
    *seconds = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(time + 0x1p52));
    changed += *seconds++ == time ? 0 : 1;
  }
  return changed == 0;
}

}  // namespace

std::optional<std::vector<std::uint32_t>> asWholeSeconds(std::span<const double> times) {
  constexpr std::size_t run = 1U << 14U;
  std::vector<std::uint32_t> seconds(times.size());
  for (std::size_t start = 0; start < times.size(); start += run) {
    if (!narrow(times.subspan(start, std::min(run, times.size() - start)), &seconds[start]))
      return std::nullopt;
  }
  return seconds;
}

}  // namespace lowrank
