#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <new>
#include <stdexcept>
#include <string>

namespace lowrank::wasm {
namespace {

// Catches again, and so frees, an exception that reached JavaScript, and gives its text: empty if
// memory ran out. Emscripten's helper for this would add a 50 kB demangler.
std::string recover(const emscripten::val& rethrow) {
  try {
    rethrow();
  } catch (const std::bad_alloc&) {
    return {};
  } catch (const std::length_error&) {
    return {};
  } catch (const std::exception& error) {
    return error.what();
  }
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(exceptions) { emscripten::function("recover", &recover); }

}  // namespace lowrank::wasm
