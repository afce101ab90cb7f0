#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "core/data/words.h"

namespace lowrank {

// The place of the next control character, or of the byte that `marks` holds eight times. It looks
// at a word at a time, and gives `npos` once fewer than two are left, so a caller may read on a
// little.
[[gnu::always_inline]] inline std::size_t findStop(std::string_view text, std::size_t at,
                                                   std::uint64_t marks) {
  for (; at + 2 * wordBytes < text.size(); at += wordBytes) {
    const std::uint64_t word = wordAt(text, at);
    const std::uint64_t others = word ^ marks;
    // A byte that is too small borrows, which sets its top bit. Only the first such bit is sure.
    const std::uint64_t stops =
        (((others - inEachByte(1)) & ~others) | ((word - inEachByte(' ')) & ~word)) &
        inEachByte(0x80);
    if (stops != 0) return at + std::countr_zero(stops) / 8;
  }
  return std::string_view::npos;
}

// The places, in order, of each control character, quote and `mark`. Finding those of a whole line
// at once spares each cell the wait for the one before.
class Stops {
 public:
  Stops(std::string_view text, std::size_t start, char mark)
      : text_(text), end_(start), mark_(static_cast<std::uint8_t>(mark)) {}

  // Gives `npos` near the end of the text, so a caller may read on for two words.
  [[gnu::always_inline]] std::size_t next() {
    while (found_ == 0) {
      if (end_ + window + 2 * wordBytes > text_.size()) return std::string_view::npos;
      found_ = stopsAt(end_) | stopsAt(end_ + 16) << 16U | stopsAt(end_ + 32) << 32U;
      end_ += window;
    }
    const std::size_t place = end_ - window + std::countr_zero(found_);
    found_ &= found_ - 1;
    return place;
  }

 private:
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  using Bits = bool __attribute__((ext_vector_type(16)));

  static constexpr std::size_t window = 3 * sizeof(Bytes);

  [[gnu::always_inline]] std::uint64_t stopsAt(std::size_t at) const {
    const auto bytes = wordAt<Bytes>(text_, at);
    const auto stops = (bytes == mark_) | (bytes == '"') | (bytes < ' ');
    return std::bit_cast<std::uint16_t>(__builtin_convertvector(stops, Bits));
  }

  std::string_view text_;
  std::size_t end_;
  std::uint8_t mark_;
  // A bit for each byte of the window before `end_`.
  std::uint64_t found_ = 0;
};

}  // namespace lowrank
