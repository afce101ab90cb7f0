#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace lowrank {

// A WebAssembly page.
inline constexpr std::size_t pageBytes = 65536;

// NOLINTBEGIN(readability-identifier-naming): the standard library sets these names.
template <typename Value>
struct PageAllocator {
  using value_type = Value;

  PageAllocator() = default;
  template <typename Other>
  explicit PageAllocator(const PageAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) {
    const std::size_t bytes = (count * sizeof(Value) + pageBytes - 1) & ~(pageBytes - 1);
    return static_cast<Value*>(::operator new(bytes, std::align_val_t{pageBytes}));
  }

  void deallocate(Value* values, std::size_t /*count*/) {
    ::operator delete(values, std::align_val_t{pageBytes});
  }

  bool operator==(const PageAllocator&) const = default;
};
// NOLINTEND(readability-identifier-naming)

// For one thread's scratch space. It has whole pages to itself: on cores with separate
// last-level caches, buffers only 4 kB apart still cost two threads a fifth of their speed.
template <typename Value>
using ScratchVector = std::vector<Value, PageAllocator<Value>>;

}  // namespace lowrank
