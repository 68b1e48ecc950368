#include "vector/kernels.h"

// Highway's emulated vectors give other traces for the fixture found-nan-surface, so where there are no real
// ones it takes plain numbers.
#define HWY_BROKEN_EMU128 1
// Batches are too short for wider vectors to pay, and 32-bit Arm has no vectors of doubles.
#if defined(__arm__) || defined(__wasm__)
#define HWY_COMPILE_ONLY_SCALAR
#elif defined(__aarch64__)
// Every such processor has NEON.
#define HWY_COMPILE_ONLY_STATIC
#endif
#define HWY_DISABLED_TARGETS \
  (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

// Highway compiles this file once for each instruction set.
#define HWY_TARGET_INCLUDE "vector/kernels.cpp"
#include <hwy/foreach_target.h>
// That must come first.
#include <hwy/highway.h>

#include "vector/points-inl.h"
#include "vector/trigonometry-inl.h"
// These build on those.
#include "vector/matrices-inl.h"
#include "vector/surface-inl.h"

namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

const Kernels* table() {
  static constexpr Kernels all{sines_and_cosines, arc_tangents, directions, blend, place_bones, move,
                               place_quads,       transform,    skin,       bend};
  return &all;
}

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE

#if HWY_ONCE
namespace rigproof::dragonbones::vector {

HWY_EXPORT(table);

const Kernels& kernels() {
  return *HWY_DYNAMIC_DISPATCH(table)();
}

}  // namespace rigproof::dragonbones::vector
#endif
