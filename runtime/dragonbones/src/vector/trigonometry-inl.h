// No include guard: kernels.cpp includes this once for each instruction set.
//
// A straight IK chain turns one wrong bit of an angle into a visible difference, so these functions do not
// merely come close to the reference's: they round as it does. V8 takes its trigonometry from Sun's fdlibm,
// whose intervals, coefficients and order of terms are therefore used here, with masks in place of branches.
#include <hwy/highway.h>

#include <array>
#include <cmath>
#include <cstdint>

#include "rigproof/support/js_math.h"
#include "vector/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Angles = hn::CappedTag<double, lanes>;
using AngleBits = hn::RebindToSigned<Angles>;
using Numbers = hn::Vec<Angles>;

HWY_INLINE Numbers all(double value) {
  return hn::Set(Angles(), value);
}

/// `first + x * (second + x * ...)`
template <class... Rest>
HWY_INLINE Numbers polynomial(Numbers x, double first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return all(first);
  } else {
    return all(first) + x * polynomial(x, rest...);
  }
}

/// Without the lower half of its bits.
HWY_INLINE Numbers upper_half(Numbers x) {
  return hn::And(x, hn::BitCast(Angles(), hn::Set(AngleBits(), -(std::int64_t{1} << 32))));
}

/// A quarter turn in ever finer parts. Each head is short enough to be multiplied exactly, and its tail is
/// all that the heads so far leave out.
struct QuarterTurnPart {
  double head;
  double tail;
};
constexpr std::array<QuarterTurnPart, 3> quarter_turn{{{0x1.921fb544p0, 0x1.0b4611a626331p-34},
                                                       {0x1.0b4611a6p-34, 0x1.3198a2e037073p-69},
                                                       {0x1.3198a2ep-69, 0x1.b839a252049c1p-104}}};
using js::detail::eighth_turn;
/// Past 131,072 turns those parts are too coarse, and the scalar functions take over.
constexpr double largest_reducible = 0x1.921fcp19;

/// What is left of an angle after whole quarter turns is `rest - excess`. Close to a multiple of a quarter
/// turn most of its digits have cancelled, and finer parts bring them back.
HWY_INLINE void refine_reduction(Numbers angle, Numbers quarters, Numbers& rest, Numbers& excess) {
  const auto refine = [&](std::size_t part, double lost, hn::Mask<Angles> eligible) HWY_ATTR {
    const auto power_of = [](Numbers x) HWY_ATTR { return hn::And(x, all(HUGE_VAL)); };
    const auto cancelled = hn::And(eligible, power_of(angle) > power_of(rest - excess) * all(lost));
    const Numbers step = quarters * all(quarter_turn[part].head);
    const Numbers finer = rest - step;
    excess =
        hn::IfThenElse(cancelled, quarters * all(quarter_turn[part].tail) - ((rest - finer) - step), excess);
    rest = hn::IfThenElse(cancelled, finer, rest);
    return cancelled;
  };
  const auto near = hn::Or(quarters >= all(32), upper_half(angle) == upper_half(quarters * all(pi / 2)));
  const auto refined = refine(1, 0x1p16, near);
  refine(2, 0x1p49, hn::And(refined, quarters > all(1)));
}

/// For an angle of at most an eighth of a turn, `x + tail`. Only a reduced one has a tail.
HWY_INLINE Numbers small_sine(Numbers x, Numbers tail, hn::Mask<Angles> unreduced) {
  const Numbers square = x * x;
  const Numbers cube = square * x;
  const Numbers first = all(-0x1.5555555555549p-3);
  const Numbers rest = polynomial(square, 0x1.111111110f8a6p-7, -0x1.a01a019c161d5p-13, 0x1.71de357b1fe7dp-19,
                                  -0x1.ae5e68a2b9cebp-26, 0x1.5d93a5acfd57cp-33);
  return hn::IfThenElse(unreduced, x + cube * (first + square * rest),
                        x - ((square * (all(0.5) * tail - cube * rest) - tail) - cube * first));
}

HWY_INLINE Numbers small_cosine(Numbers x, Numbers tail) {
  const Numbers square = x * x;
  const Numbers rest =
      square * polynomial(square, 0x1.555555555554cp-5, -0x1.6c16c16c15177p-10, 0x1.a01a019cb159p-16,
                          -0x1.27e4f809c52adp-22, 0x1.1ee9ebdb4b1c4p-29, -0x1.8fae9be8838d4p-37);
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
    if (std::abs(angles[i]) < largest_reducible) continue;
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
  const Numbers quarters =
      hn::IfThenZeroElse(size < all(eighth_turn), hn::Floor(size * all(0x1.45f306dc9c883p-1) + all(0.5)));
  Numbers rest = size - quarters * all(quarter_turn[0].head);
  Numbers excess = quarters * all(quarter_turn[0].tail);
  Numbers x = rest - excess;
  if (HWY_LIKELY(hn::AllTrue(d, hn::And(hn::Abs(x) >= size * all(0x1p-15), size < all(largest_reducible)))))
    return {quarters, x, (rest - x) - excess};
  any_huge = any_huge || !hn::AllTrue(d, size < all(largest_reducible));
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
  const Numbers near = known(0.5, 1, 1.5);
  return {hn::IfThenElse(steep, all(pi / 2), known(0x1.dac670561bb4fp-2, pi / 4, 0x1.f730bd281f69bp-1)),
          hn::IfThenElse(steep, all(0x1.1a62633145c07p-54),
                         known(0x1.a2b7f222f65e2p-56, 0x1.1a62633145c07p-55, 0x1.007887af0cbbdp-56)),
          hn::IfThenElse(steep, all(-1), slope - near) / hn::IfThenElse(steep, slope, all(1) + near * slope)};
}

HWY_INLINE Numbers arc_tangent(const Departure& from) {
  const Numbers x = from.rest;
  const Numbers square = x * x;
  const Numbers fourth = square * square;
  const Numbers even =
      square * polynomial(fourth, 0x1.555555555550dp-2, 0x1.24924920083ffp-3, 0x1.745cdc54c206ep-4,
                          0x1.10d66a0d03d51p-4, 0x1.97b4b24760debp-5, 0x1.0ad3ae322da11p-6);
  const Numbers odd =
      fourth * polynomial(fourth, -0x1.999999998ebc4p-3, -0x1.c71c6fe231671p-4, -0x1.3b0f2af749a6dp-4,
                          -0x1.dde2d52defd9ap-5, -0x1.2b4442c6a6c2fp-5);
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
  const Numbers mirrored = all(pi) - (angle - all(0x1.1a62633145c07p-53));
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
