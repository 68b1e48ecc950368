// No include guard: kernels.cpp includes this once for each instruction set.
//
// A straight IK chain turns one wrong bit of an angle into a visible difference, so these functions do not
// merely come close to the reference's: they round as it does. They are those of js_math.h, with masks in
// place of branches.
#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <cstdint>

#include "rigproof/support/js_math.h"
#include "vector/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace fdlibm = js::detail;
using fdlibm::eighth_turn;
using fdlibm::huge_angle;
using Angles = hn::CappedTag<double, lanes>;
using AngleBits = hn::RebindToSigned<Angles>;
using Numbers = hn::Vec<Angles>;

HWY_INLINE Numbers all(double value) {
  return hn::Set(Angles(), value);
}

/// `terms[0] + x * (terms[1] + x * ...)`
template <std::size_t from = 0, std::size_t count>
HWY_INLINE Numbers polynomial(Numbers x, const std::array<double, count>& terms) {
  if constexpr (from + 1 == count) {
    return all(terms[from]);
  } else {
    return all(terms[from]) + x * polynomial<from + 1>(x, terms);
  }
}

/// Without the lower half of its bits.
HWY_INLINE Numbers upper_half(Numbers x) {
  return hn::And(x, hn::BitCast(Angles(), hn::Set(AngleBits(), -(std::int64_t{1} << 32))));
}

/// What is left of an angle after whole quarter turns is `rest - excess`. Close to a multiple of a quarter
/// turn most of its digits have cancelled, and finer parts bring them back.
HWY_INLINE void refine_reduction(Numbers angle, Numbers quarters, Numbers& rest, Numbers& excess) {
  const auto refine = [&](const fdlibm::FinerPart& part, hn::Mask<Angles> eligible) HWY_ATTR {
    const auto lost = static_cast<double>(std::uint64_t{1} << part.most_lost);
    const auto power_of = [](Numbers x) HWY_ATTR { return hn::And(x, all(HUGE_VAL)); };
    const auto cancelled = hn::And(eligible, power_of(angle) > power_of(rest - excess) * all(lost));
    const Numbers step = quarters * all(part.head);
    const Numbers finer = rest - step;
    excess = hn::IfThenElse(cancelled, quarters * all(part.tail) - ((rest - finer) - step), excess);
    rest = hn::IfThenElse(cancelled, finer, rest);
    return cancelled;
  };
  const auto near = hn::Or(quarters >= all(32), upper_half(angle) == upper_half(quarters * all(pi / 2)));
  const auto refined = refine(fdlibm::finer_parts[0], near);
  refine(fdlibm::finer_parts[1], hn::And(refined, quarters > all(1)));
}

/// For an angle of at most an eighth of a turn, `x + tail`. Only a reduced one has a tail.
HWY_INLINE Numbers small_sine(Numbers x, Numbers tail, hn::Mask<Angles> unreduced) {
  const Numbers square = x * x;
  const Numbers cube = square * x;
  const Numbers first = all(fdlibm::sine_cube_term);
  const Numbers rest = polynomial(square, fdlibm::sine_terms);
  return hn::IfThenElse(unreduced, x + cube * (first + square * rest),
                        x - ((square * (all(0.5) * tail - cube * rest) - tail) - cube * first));
}

HWY_INLINE Numbers small_cosine(Numbers x, Numbers tail) {
  const Numbers square = x * x;
  const Numbers rest = square * polynomial(square, fdlibm::cosine_terms);
  // Taken from both 1 and half the square, it keeps their difference exact.
  const Numbers size = upper_half(hn::Abs(x));
  const Numbers shift = hn::IfThenElse(size > all(0.78125), all(0.28125),
                                       hn::IfThenZeroElse(size < all(0x1.33333p-2), size * all(0.25)));
  return (all(1) - shift) - ((all(0.5) * square - shift) - (square * rest - x * tail));
}

/// As a load. The numbers have just been stored one by one, and a wide load would wait for those stores.
HWY_INLINE Numbers collect(const double* numbers) {
  const Angles d;
  Numbers collected = all(numbers[0]);
  for (std::size_t i = 1; i < hn::Lanes(d); ++i)
    collected = hn::IfThenElse(hn::FirstN(d, i), collected, all(numbers[i]));
  return collected;
}

HWY_NOINLINE inline void mend_huge_angles(const double* angles, std::size_t count, double* sines,
                                          double* cosines) {
  for (std::size_t i = 0; i < count; ++i) {
    if (std::abs(angles[i]) < huge_angle) continue;
    sines[i] = js::sin(angles[i]);
    cosines[i] = js::cos(angles[i]);
  }
}

/// An angle's size as whole quarter turns, and at most an eighth of a turn either way: `head + tail`.
struct Reduced {
  Numbers quarters;
  Numbers head;
  Numbers tail;
};

HWY_INLINE Reduced reduce(Numbers angle, bool& any_huge) {
  const Angles d;
  const Numbers size = hn::Abs(angle);
  const Numbers quarters = hn::IfThenZeroElse(size < all(eighth_turn),
                                              hn::Floor(size * all(fdlibm::quarters_per_radian) + all(0.5)));
  Numbers rest = size - quarters * all(fdlibm::quarter_turn_head);
  Numbers excess = quarters * all(fdlibm::quarter_turn_tail);
  Numbers x = rest - excess;
  if (HWY_LIKELY(hn::AllTrue(d, hn::And(hn::Abs(x) >= size * all(0x1p-15), size < all(huge_angle)))))
    return {quarters, x, (rest - x) - excess};
  any_huge = any_huge || !hn::AllTrue(d, size < all(huge_angle));
  refine_reduction(size, quarters, rest, excess);
  x = rest - excess;
  // A tiny angle is its own sine.
  return {quarters, x, hn::IfThenZeroElse(hn::Abs(x) < all(0x1p-27), (rest - x) - excess)};
}

/// From those of the reduced angle to those of the whole.
HWY_INLINE void turn_back(Numbers angle, Numbers quarters, Numbers& sine, Numbers& cosine) {
  const Angles d;
  // Adding 2^52 leaves a whole number in the lowest bits.
  const auto one = hn::Set(AngleBits(), 1);
  const auto quadrant = hn::BitCast(AngleBits(), quarters + all(0x1p52));
  const auto odd = hn::RebindMask(d, hn::TestBit(quadrant, one));
  const Numbers sine_sign = hn::Xor(hn::BitCast(d, hn::ShiftLeft<62>(quadrant)), angle);
  const Numbers cosine_sign = hn::BitCast(d, hn::ShiftLeft<62>(quadrant + one));
  const Numbers small = sine;
  sine = hn::Xor(hn::IfThenElse(odd, cosine, small), hn::And(sine_sign, hn::SignBit(d)));
  cosine = hn::Xor(hn::IfThenElse(odd, small, cosine), hn::And(cosine_sign, hn::SignBit(d)));
}

inline void sines_and_cosines(const double* angles, std::size_t count, double* sines, double* cosines) {
  const Angles d;
  bool any_huge = false;
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    const Numbers angle = collect(angles + at);
    const Reduced reduced = reduce(angle, any_huge);
    Numbers sine = small_sine(reduced.head, reduced.tail, hn::Abs(angle) < all(eighth_turn));
    Numbers cosine = small_cosine(reduced.head, reduced.tail);
    turn_back(angle, reduced.quarters, sine, cosine);
    hn::StoreU(sine, d, sines + at);
    hn::StoreU(cosine, d, cosines + at);
  }
  if (any_huge) mend_huge_angles(angles, count, sines, cosines);
}

/// A slope that is not negative, as the angle of the nearest of five known slopes, and the slope of the rest.
struct Departure {
  Numbers head;
  Numbers tail;
  Numbers rest;
};

HWY_INLINE Departure depart(Numbers slope) {
  const auto below_half = slope < all(0.4375);
  const auto below_one = slope < all(0.6875);
  const auto below_three_halves = slope < all(1.1875);
  const auto steep = slope >= all(2.4375);
  const auto known = [&](double at_half, double at_one, double at_three_halves) HWY_ATTR {
    const Numbers upper = hn::IfThenElse(below_three_halves, all(at_one), all(at_three_halves));
    return hn::IfThenElse(below_one, hn::IfThenZeroElse(below_half, all(at_half)), upper);
  };
  constexpr fdlibm::Wide half = fdlibm::arc_tangent_of_half;
  constexpr fdlibm::Wide three_halves = fdlibm::arc_tangent_of_three_halves;
  const Numbers near = known(0.5, 1, 1.5);
  return {hn::IfThenElse(steep, all(pi / 2), known(half.head, pi / 4, three_halves.head)),
          hn::IfThenElse(steep, all(fdlibm::half_pi_tail),
                         known(half.tail, fdlibm::half_pi_tail / 2, three_halves.tail)),
          hn::IfThenElse(steep, all(-1), slope - near) / hn::IfThenElse(steep, slope, all(1) + near * slope)};
}

HWY_INLINE Numbers arc_tangent(const Departure& from) {
  const Numbers x = from.rest;
  const Numbers square = x * x;
  const Numbers fourth = square * square;
  const Numbers even = square * polynomial(fourth, fdlibm::arc_tangent_even_terms);
  const Numbers odd = fourth * polynomial(fourth, fdlibm::arc_tangent_odd_terms);
  return from.head - ((x * (even + odd) - from.tail) - x);
}

inline void arc_tangents(const double* slopes, std::size_t count, double* angles) {
  const Angles d;
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    const Numbers slope = collect(slopes + at);
    hn::StoreU(hn::CopySign(arc_tangent(depart(hn::Abs(slope))), slope), d, angles + at);
  }
}

HWY_INLINE Numbers slope_of(Numbers y, Numbers x) {
  const Numbers rise = hn::Abs(y);
  const Numbers run = hn::Abs(x);
  // Equal sides may both be 0 or infinite, and have no quotient.
  return hn::IfThenElse(rise == run, hn::IfThenElseZero(rise > all(0), all(1)), rise / run);
}

/// As atan2, given the `angle` of their `slope`.
HWY_INLINE Numbers direction(Numbers y, Numbers x, Numbers slope, Numbers angle) {
  const Angles d;
  const AngleBits bits;
  // Beside an upright direction, the side of x no longer counts.
  const auto gap = hn::BitCast(bits, upper_half(hn::Abs(y))) - hn::BitCast(bits, upper_half(hn::Abs(x)));
  const auto upright =
      hn::Or(hn::RebindMask(d, gap > hn::Set(bits, (std::int64_t{61} << 52) - 1)), hn::IsInf(slope));
  const auto leftward = hn::AndNot(upright, hn::RebindMask(d, hn::BitCast(bits, x) < hn::Zero(bits)));
  const Numbers mirrored = all(pi) - (angle - all(2 * fdlibm::half_pi_tail));
  return hn::CopySign(hn::IfThenElse(leftward, mirrored, angle), y);
}

inline void directions(const double* ys, const double* xs, std::size_t count, double* angles) {
  const Angles d;
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    const Numbers y = collect(ys + at);
    const Numbers x = collect(xs + at);
    const Numbers slope = slope_of(y, x);
    hn::StoreU(direction(y, x, slope, arc_tangent(depart(slope))), d, angles + at);
  }
}

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
