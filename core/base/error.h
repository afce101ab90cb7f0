#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lowrank {

enum class ErrorCode : std::uint8_t {
  AmbiguousInput,
  BadColumns,
  BadModel,
  BadRow,
  Diverged,
  EmptyInput,
  InvalidArgument,
  LimitExceeded,
  NotText,
};

// A failure that the user can act on. `what()` is "CODE: message", which is all that survives the
// way out of WebAssembly.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message);

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

// Users' text for a message: in double quotes, shortened, with no control characters.
std::string quote(std::string_view text);

// The shortest decimal text of a number, to about seven digits.
std::string decimal(double value);

}  // namespace lowrank
