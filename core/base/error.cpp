#include "core/base/error.h"

#include <array>
#include <cstdio>

namespace lowrank {
namespace {

std::string nameOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::AmbiguousInput:
      return "AMBIGUOUS_INPUT";
    case ErrorCode::BadColumns:
      return "BAD_COLUMNS";
    case ErrorCode::BadModel:
      return "BAD_MODEL";
    case ErrorCode::BadRow:
      return "BAD_ROW";
    case ErrorCode::Diverged:
      return "DIVERGED";
    case ErrorCode::EmptyInput:
      return "EMPTY_INPUT";
    case ErrorCode::InvalidArgument:
      return "INVALID_ARGUMENT";
    case ErrorCode::LimitExceeded:
      return "LIMIT_EXCEEDED";
    case ErrorCode::NotText:
      return "NOT_TEXT";
  }
  return {};
}

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

Error::Error(ErrorCode code, const std::string& message)
    : std::runtime_error(nameOf(code) + ": " + message), code_(code) {}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string quoted = "\"";
  for (const char byte : text) {
    if (quoted.size() > longest + 3 || (quoted.size() > longest && !continuesCharacter(byte))) {
      return quoted + "…\"";
    }
    const bool control = static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F;
    quoted += control ? std::string_view("�") : std::string_view(&byte, 1);
  }
  return quoted + '"';
}

std::string decimal(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.7g", value);
  return text.data();
}

}  // namespace lowrank
