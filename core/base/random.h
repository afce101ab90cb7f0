#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "core/base/index.h"
#include "core/base/simd.h"

namespace lowrank {

// SplitMix64 (Steele, Lea and Flood 2014) with our own transforms, since the standard
// distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  // An independent generator for one part of the work, so that threads need not share one.
  Random fork(std::uint64_t part) const { return Random(state_ + mix(part + increment)); }

  std::uint64_t bits() { return mix(state_ += increment); }

  // In (0, 1).
  double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }

  // In [0, count).
  Index below(Index count) { return static_cast<Index>(uniform() * count); }

  // Mean 0 and variance 1.
  float normal();

  void fillNormal(std::span<float> values);

  template <typename Value>
  LOWRANK_KERNEL void shuffle(std::span<Value> values) {
    for (auto left = static_cast<Index>(values.size()); left > 1; --left)
      std::swap(values[left - 1], values[below(left)]);
  }

  // Scale 1.
  double gamma(double shape);

 private:
  static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;

  static std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EB;
    return value ^ (value >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace lowrank
