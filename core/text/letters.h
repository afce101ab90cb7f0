#pragma once

#include <string>
#include <string_view>

namespace lowrank {

// ASCII only and free of the locale, unlike <cctype>.
constexpr bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool isAscii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr char lowered(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}
constexpr bool isLetter(char byte) { return lowered(byte) >= 'a' && lowered(byte) <= 'z'; }

inline std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& byte : result) byte = lowered(byte);
  return result;
}

}  // namespace lowrank
