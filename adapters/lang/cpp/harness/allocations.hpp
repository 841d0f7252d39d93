// Counts allocations with glibc, by standing before the allocator that the program would use.
// A locked instruction would cost as much as a small allocation does, so each of the first
// threads has a tally of its own, and only the later ones share the last.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "harness.hpp"

namespace orchestrate {

struct Allocated {
  std::uint64_t bytes = 0, count = 0;
};

struct alignas(128) Tally {
  std::atomic<std::uint64_t> bytes, count;
};

constexpr std::size_t shared_tally = 256;
inline Tally tallies[shared_tally + 1];
inline std::atomic<std::size_t> tallied_threads;

inline void count_allocation(std::size_t bytes) {
  static thread_local Tally* own;
  if (!own) own = &tallies[std::min(tallied_threads++, shared_tally)];
  if (own == &tallies[shared_tally]) {
    own->bytes += bytes;
    own->count++;
  } else {
    constexpr auto relaxed = std::memory_order_relaxed;
    own->bytes.store(own->bytes.load(relaxed) + bytes, relaxed);
    own->count.store(own->count.load(relaxed) + 1, relaxed);
  }
}

inline Allocated allocated() {
  Allocated total;
  for (std::size_t i = 0; i <= shared_tally && i < tallied_threads; i++) {
    total = {total.bytes + tallies[i].bytes, total.count + tallies[i].count};
  }
  return total;
}

// Is false for a program that has its own malloc or operator new.
inline bool counts_allocations() {
  std::uint64_t before = allocated().count;
  void *from_c = std::malloc(1), *from_cpp = operator new(1);
  opaque(from_c);
  opaque(from_cpp);
  std::free(from_c);
  operator delete(from_cpp);
  return allocated().count == before + 2;
}

}  // namespace orchestrate

#if defined(__GLIBC__) && !defined(ORCHESTRATE_OWN_ALLOCATOR)
#include <dlfcn.h>

// An older dlsym allocates, and is content with nothing.
#define ORCHESTRATE_COUNT(Result, name, parameters, arguments, bytes)                 \
  extern "C" [[gnu::weak, gnu::used]] Result name parameters noexcept {               \
    static decltype(&name) next;                                                      \
    static thread_local volatile bool looking;                                        \
    if (!next) {                                                                      \
      if (looking) return {};                                                         \
      looking = true;                                                                 \
      next = reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name));              \
    }                                                                                 \
    orchestrate::count_allocation(bytes);                                             \
    return next arguments;                                                            \
  }

ORCHESTRATE_COUNT(void*, malloc, (size_t size), (size), size)
ORCHESTRATE_COUNT(void*, calloc, (size_t count, size_t size), (count, size), (count * size))
ORCHESTRATE_COUNT(void*, realloc, (void* block, size_t size), (block, size), size)
ORCHESTRATE_COUNT(void*, aligned_alloc, (size_t alignment, size_t size), (alignment, size), size)
ORCHESTRATE_COUNT(int, posix_memalign, (void** block, size_t alignment, size_t size), (block, alignment, size), size)
#endif
