#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <tuple>

// Each C library rounds these in its own way. Ours give the same bits everywhere, and round as V8's Math
// does, which the references run on. V8 takes them from Sun's fdlibm, whose intervals, coefficients and order
// of terms are therefore used here. sqrt, fmod, remainder, floor and ldexp need no such care, because they
// are exact.
// Past 131,072 turns, a sine, cosine or tangent may be one bit away from V8's.
namespace rigproof::js {

struct SinCos {
  double sine;
  double cosine;
};

namespace detail {

/// `first + x * (second + x * ...)`
template <class Number, class... Rest>
Number polynomial(Number x, double first, double second, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first + x * second;
  } else {
    return first + x * polynomial(x, second, rest...);
  }
}

/// Without the lower half of its bits.
inline double upper_half(double x) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) >> 32 << 32);
}

/// An angle as whole quarter turns, and at most an eighth of a turn either way, which is `head + tail`.
struct ReducedAngle {
  double head;
  double tail;
  unsigned quarters;
};

/// Angles below this need no reduction.
inline constexpr double eighth_turn = 0x1.921fcp-1;
/// From here on, at 131,072 turns, a quarter turn in two parts is too coarse.
inline constexpr double huge_angle = 0x1.921fcp19;
/// The head is short enough to be multiplied exactly.
inline constexpr double quarter_turn_head = 0x1.921fb544p0;
inline constexpr double quarter_turn_tail = 0x1.0b4611a626331p-34;
inline constexpr double quarters_per_radian = 0x1.45f306dc9c883p-1;

/// A quarter turn in finer parts, each of which is used once more than `most_lost` bits have cancelled.
struct FinerPart {
  double head;
  double tail;
  int most_lost;
};
inline constexpr std::array<FinerPart, 2> finer_parts{
    {{0x1.0b4611a6p-34, 0x1.3198a2e037073p-69, 16}, {0x1.3198a2ep-69, 0x1.b839a252049c1p-104, 49}}};

/// For any `size` from `eighth_turn` up, and for NaN.
ReducedAngle reduce_with_care(double size);

inline ReducedAngle reduce(double size) {
  if (size < huge_angle) {
    const auto quarters =
        static_cast<int>(size * quarters_per_radian + 0.5);  // NOLINT(*-incorrect-roundings)
    const double rest = size - quarters * quarter_turn_head;
    const double excess = quarters * quarter_turn_tail;
    const double head = rest - excess;
    // Otherwise too many digits have cancelled.
    if (std::abs(head) >= size * 0x1p-15)
      return {head, (rest - head) - excess, static_cast<unsigned>(quarters)};
  }
  return reduce_with_care(size);
}

inline constexpr double sine_cube_term = -0x1.5555555555549p-3;

// With deduced types, g++ 12 makes these writable in some files only, which MinGW cannot link.
inline constexpr std::array<double, 5> sine_terms{0x1.111111110f8a6p-7, -0x1.a01a019c161d5p-13,
                                                  0x1.71de357b1fe7dp-19, -0x1.ae5e68a2b9cebp-26,
                                                  0x1.5d93a5acfd57cp-33};
inline constexpr std::array<double, 6> cosine_terms{0x1.555555555554cp-5,  -0x1.6c16c16c15177p-10,
                                                    0x1.a01a019cb159p-16,  -0x1.27e4f809c52adp-22,
                                                    0x1.1ee9ebdb4b1c4p-29, -0x1.8fae9be8838d4p-37};

/// The arc tangent's terms, alternately. Each list is a polynomial in the fourth power.
inline constexpr std::array<double, 6> arc_tangent_even_terms{0x1.555555555550dp-2, 0x1.24924920083ffp-3,
                                                              0x1.745cdc54c206ep-4, 0x1.10d66a0d03d51p-4,
                                                              0x1.97b4b24760debp-5, 0x1.0ad3ae322da11p-6};
inline constexpr std::array<double, 5> arc_tangent_odd_terms{-0x1.999999998ebc4p-3, -0x1.c71c6fe231671p-4,
                                                             -0x1.3b0f2af749a6dp-4, -0x1.dde2d52defd9ap-5,
                                                             -0x1.2b4442c6a6c2fp-5};

/// A number of twice a double's precision.
struct Wide {
  double head;
  double tail;
};

/// What the double pi / 2 leaves out.
inline constexpr double half_pi_tail = 0x1.1a62633145c07p-54;
inline constexpr Wide arc_tangent_of_half{0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56};
inline constexpr Wide arc_tangent_of_three_halves{0x1.f730bd281f69bp-1, 0x1.007887af0cbbdp-56};

template <std::size_t count>
double polynomial(double x, const std::array<double, count>& terms) {
  return std::apply([x](auto... term) { return polynomial(x, term...); }, terms);
}

inline double small_cosine(double x, double tail) {
  const double square = x * x;
  const double size = upper_half(std::abs(x));
  // Taken from both 1 and half the square, it keeps their difference exact.
  const double shift = size > 0.78125 ? 0.28125 : size < 0x1.33333p-2 ? 0 : size * 0.25;
  return (1 - shift) -
         ((0.5 * square - shift) - (square * (square * polynomial(square, cosine_terms)) - x * tail));
}

inline double exponential_series(double x) {
  return x - x * x *
                 polynomial(x * x, 1.66666666666666019037e-01, -2.77777777770155933842e-03,
                            6.61375632143793436117e-05, -1.65339022054652515390e-06,
                            4.13813679705723846039e-08);
}

inline double with_sign_flipped(double x, std::uint64_t if_top_bit) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) ^ (if_top_bit >> 63 << 63));
}

}  // namespace detail

inline SinCos sin_cos(double radians) {
  using namespace detail;
  const double size = std::abs(radians);
  if (size < eighth_turn) {
    const double square = size * size;
    const double sine = size + square * size * (sine_cube_term + square * polynomial(square, sine_terms));
    return {std::copysign(sine, radians), small_cosine(size, 0)};
  }
  const auto [x, exact_tail, quarters] = reduce(size);
  const double tail = std::abs(x) < 0x1p-27 ? 0 : exact_tail;  // A tiny angle is its own sine.
  const double square = x * x;
  const double cube = square * x;
  const double sine =
      x - ((square * (0.5 * tail - cube * polynomial(square, sine_terms)) - tail) - cube * sine_cube_term);
  const double cosine = small_cosine(x, tail);
  const bool odd = quarters % 2 != 0;
  const std::uint64_t quadrant = quarters;
  return {with_sign_flipped(odd ? cosine : sine, quadrant << 62 ^ std::bit_cast<std::uint64_t>(radians)),
          with_sign_flipped(odd ? sine : cosine, (quadrant + 1) << 62)};
}

/// As `sin_cos` for each, but quicker from four angles on. The three arrays must not overlap.
void sines_and_cosines(const double* radians, std::size_t count, double* sines, double* cosines);

double sin(double radians);
double cos(double radians);
double tan(double radians);
double atan(double slope);
double atan2(double y, double x);
double acos(double cosine);
double exp(double power);
double hypot(double x, double y);

/// As Node 20's `x ** 4`, from 1e-75 to 1e75.
double fourth_power(double x);

}  // namespace rigproof::js
