#include <new>

#include "rigs.h"

namespace {
std::size_t allocations = 0;
}  // namespace

// Not inlined, or g++ takes the `free` for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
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

namespace rigproof::spriter::rigs {

TEST_CASE("a steady frame allocates nothing") {
  const std::size_t at_start = allocations;
  Instance rig(asset(GENERATE("robot", "sub-entity", "variables", "tags", "object-metadata", "boxes")));
  rig.listeners().add([](const Event&) {});
  rig.blend(rig.animation(), 0.25);
  for (int frame = 0; frame < 200; ++frame) rig.advance(1.0 / 60);
  const std::size_t when_steady = allocations;
  for (int frame = 0; frame < 200; ++frame) rig.advance(1.0 / 60);
  const std::size_t at_end = allocations;
  CHECK(when_steady > at_start);
  CHECK(at_end == when_steady);
}

}  // namespace rigproof::spriter::rigs
