#pragma once

// Replaces operator new with one that counts. Include it in one file of a test program.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace rigproof::testing {
/// By this thread, so far.
inline thread_local std::size_t allocations = 0;

template <class Action>
std::size_t allocations_in(Action action) {
  const std::size_t before = allocations;
  action();
  return allocations - before;
}
}  // namespace rigproof::testing

// Not inlined, or g++ takes the `free` for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++rigproof::testing::allocations;
  return std::malloc(size == 0 ? 1 : size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++rigproof::testing::allocations;
  const auto unit = static_cast<std::size_t>(alignment);
  // Windows has no aligned_alloc. The block's start is kept in front of what is handed out.
  void* block = std::malloc(size + unit + sizeof block);
  if (block == nullptr) throw std::bad_alloc();
  char* memory = static_cast<char*>(block) + sizeof block;
  memory += -reinterpret_cast<std::uintptr_t>(memory) % unit;
  std::memcpy(memory - sizeof block, &block, sizeof block);
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  void* block = nullptr;
  if (memory != nullptr) std::memcpy(&block, static_cast<char*>(memory) - sizeof block, sizeof block);
  std::free(block);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t alignment) noexcept {
  operator delete(memory, alignment);
}
