#include "core/base/checksum.h"

#include <array>
#include <cstddef>
#include <cstring>

namespace lowrank {
namespace {

// Table `n` holds the effect of a byte that has `n` more after it, so eight are taken at once.
using Tables = std::array<std::array<std::uint32_t, 256>, 8>;

Tables makeTables() {
  Tables tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t value = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) value = (value >> 1U) ^ ((value & 1U) * 0xEDB88320U);
      table[byte] = value;
    }
  }
  return tables;
}

}  // namespace

std::uint32_t crc32(std::span<const std::uint8_t> bytes, std::uint32_t before) {
  static const Tables tables = makeTables();
  std::uint32_t value = ~before;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), 8);
    word ^= value;
    value = 0;
    for (std::size_t byte = 0; byte < 8; ++byte) {
      value ^= tables[7 - byte][(word >> (8 * byte)) & 0xFFU];
    }
  }
  for (const std::uint8_t byte : bytes) value = (value >> 8U) ^ tables[0][(value ^ byte) & 0xFFU];
  return ~value;
}

}  // namespace lowrank
