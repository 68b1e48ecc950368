// `sin_cos` for several angles at once: the same operations in the same order, with masks for its branches.
// It uses the compiler's own vectors, so that a format which needs nothing else of the kind needs no Highway.
// They are passed by reference, since a call may pass four lanes only where the processor has them.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "rigproof/math.h"
#include "rigproof/support/avx2.h"
#include "rigproof/support/js_math.h"

namespace rigproof::js {
namespace {

void one_by_one(const double* angles, std::size_t count, double* sines, double* cosines) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto [sine, cosine] = sin_cos(angles[i]);
    sines[i] = sine;
    cosines[i] = cosine;
  }
}

#ifdef __GNUC__

using namespace detail;

struct TwoLanes {
  using Numbers = double __attribute__((vector_size(16)));
  using Bits = std::uint64_t __attribute__((vector_size(16)));
};

struct FourLanes {
  using Numbers = double __attribute__((vector_size(32)));
  using Bits = std::uint64_t __attribute__((vector_size(32)));
};

constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;
constexpr std::uint64_t exponent_bits = std::uint64_t{0x7FF} << 52;
constexpr std::uint64_t upper_bits = std::uint64_t{0x7FFFFFFF} << 32;

template <class Mask>
[[gnu::always_inline]] inline bool in_any_lane(const Mask& mask) {
  auto any = mask[0];
  for (std::size_t lane = 1; lane < sizeof mask / sizeof any; ++lane) any |= mask[lane];
  return any != 0;
}

/// As ReducedAngle.
template <class Lanes>
struct ReducedLanes {
  using Numbers = typename Lanes::Numbers;
  using Bits = typename Lanes::Bits;

  Numbers angle;
  Numbers head;
  Numbers tail;
  Bits quadrant;

  /// Adds to `huge` the lanes that it cannot reduce.
  [[gnu::always_inline]] void reduce(const double* angles, Bits& huge) {
    // Copied straight into the member, it would be stored in halves, which stalls the next load.
    Numbers given;
    std::memcpy(&given, angles, sizeof given);
    angle = given;
    const auto size = Numbers(Bits(angle) & ~sign_bit);
    huge |= ~Bits(size < huge_angle);
    const auto turned = Numbers(Bits(size * quarters_per_radian + 0.5) & Bits(size >= eighth_turn));
    // Adding 2^52 rounds to a whole number, and leaves it in the lowest bits.
    const Numbers nearest = turned + 0x1p52;
    quadrant = Bits(nearest) + Bits(nearest - 0x1p52 > turned);
    const Numbers quarters = Numbers(quadrant) - 0x1p52;
    Numbers rest = size - quarters * quarter_turn_head;
    Numbers excess = quarters * quarter_turn_tail;
    head = rest - excess;
    if (in_any_lane(Numbers(Bits(head) & ~sign_bit) < size * 0x1p-15)) {
      auto due = (quarters >= 32) |
                 (Numbers(Bits(size) & upper_bits) == Numbers(Bits(quarters * (pi / 2)) & upper_bits));
      for (const FinerPart& part : finer_parts) {
        const auto lost = static_cast<double>(std::uint64_t{1} << part.most_lost);
        due &= Numbers(Bits(size) & exponent_bits) > Numbers(Bits(head) & exponent_bits) * lost;
        const Numbers step = quarters * part.head;
        const Numbers finer = rest - step;
        excess = due ? quarters * part.tail - ((rest - finer) - step) : excess;
        rest = due ? finer : rest;
        head = rest - excess;
        due &= quarters > 1;
      }
    }
    tail = (rest - head) - excess;
  }

  [[gnu::always_inline]] void finish(double* sines, double* cosines) const {
    const Numbers x = head;
    const Numbers z = x * x;
    const Numbers cube = z * x;
    const auto& s = sine_terms;
    const Numbers odd = s[0] + z * (s[1] + z * (s[2] + z * (s[3] + z * s[4])));
    const Numbers with_tail = x - ((z * (0.5 * tail - cube * odd) - tail) - cube * sine_cube_term);
    const Numbers without = x + cube * (sine_cube_term + z * odd);
    const Numbers sine = Numbers(Bits(angle) & ~sign_bit) >= eighth_turn ? with_tail : without;

    const auto& c = cosine_terms;
    const Numbers even = z * (c[0] + z * (c[1] + z * (c[2] + z * (c[3] + z * (c[4] + z * c[5])))));
    const auto size = Numbers(Bits(x) & upper_bits);
    const auto quarter = Numbers(Bits(size * 0.25) & Bits(size >= 0x1.33333p-2));
    const Numbers shift = size > 0.78125 ? Numbers{} + 0.28125 : quarter;
    const Numbers cosine = (1 - shift) - ((0.5 * z - shift) - (z * even - x * tail));

    const Bits swap = (Bits(sine) ^ Bits(cosine)) & -(quadrant & 1);
    const Bits all_sines = Bits(sine) ^ swap ^ (((quadrant << 62) ^ Bits(angle)) & sign_bit);
    const Bits all_cosines = Bits(cosine) ^ swap ^ (((quadrant + 1) << 62) & sign_bit);
    std::memcpy(sines, &all_sines, sizeof angle);
    std::memcpy(cosines, &all_cosines, sizeof angle);
  }
};

/// There must be enough angles to fill the lanes.
template <class Lanes>
[[gnu::always_inline]] inline void in_lanes(const double* angles, std::size_t count, double* sines,
                                            double* cosines) {
  constexpr std::size_t lanes = sizeof(typename Lanes::Numbers) / sizeof(double);
  typename Lanes::Bits huge{};
  // Each half of the work is a long chain, and the processor overlaps more of them in a loop of its own.
  std::array<ReducedLanes<Lanes>, 16> group;
  for (std::size_t first = 0; first < count; first += lanes * group.size()) {
    const std::size_t used = std::min(group.size(), (count - first + lanes - 1) / lanes);
    // The last lanes may overlap those before.
    const auto place = [&](std::size_t i) { return std::min(first + lanes * i, count - lanes); };
    for (std::size_t i = 0; i < used; ++i) group[i].reduce(angles + place(i), huge);
    for (std::size_t i = 0; i < used; ++i) group[i].finish(sines + place(i), cosines + place(i));
  }
  if (in_any_lane(huge)) one_by_one(angles, count, sines, cosines);
}

#endif

#ifdef RIGPROOF_MAY_HAVE_AVX2
[[gnu::target("avx2")]] void in_four_lanes(const double* angles, std::size_t count, double* sines,
                                           double* cosines) {
  in_lanes<FourLanes>(angles, count, sines, cosines);
}
#endif

}  // namespace

void sines_and_cosines(const double* radians, std::size_t count, double* sines, double* cosines) {
#ifdef RIGPROOF_MAY_HAVE_AVX2
  if (count >= 4 && has_avx2()) return in_four_lanes(radians, count, sines, cosines);
#endif
#ifdef __GNUC__
  if (count >= 2) return in_lanes<TwoLanes>(radians, count, sines, cosines);
#endif
  one_by_one(radians, count, sines, cosines);
}

}  // namespace rigproof::js
