#pragma once

#include <cstdint>
#include <span>

namespace lowrank {

// The CRC-32 of zlib and PNG, continued from that of the bytes before.
std::uint32_t crc32(std::span<const std::uint8_t> bytes, std::uint32_t before);

}  // namespace lowrank
