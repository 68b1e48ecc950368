#include "rigproof/support/js_math.h"

#include <algorithm>
#include <array>
#include <limits>

#include "rigproof/math.h"

namespace rigproof::js {
namespace {

using detail::half_pi_tail;
using detail::polynomial;
using detail::upper_half;
using detail::Wide;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Wide exact_product(double a, double b) {
  const auto halves = [](double x) {
    const double spread = x * (0x1p27 + 1);
    const double head = spread - (spread - x);
    return Wide{head, x - head};
  };
  const auto [a_head, a_tail] = halves(a);
  const auto [b_head, b_tail] = halves(b);
  return {a * b, a_head * b_head - a * b + a_head * b_tail + a_tail * b_head + a_tail * b_tail};
}

/// `large` is 0, or no smaller than `small`.
Wide exact_sum(double large, double small) {
  return {large + small, small - (large + small - large)};
}

/// 32 binary digits of 2 / pi, of which the first is worth 2 ** -place.
std::uint32_t digits_of_two_over_pi(int place) {
  static constexpr std::array<std::uint32_t, 40> digits{
      0x00000000, 0x00000000, 0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041,
      0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E,
      0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B,
      0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D,
      0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};
  const auto bit = static_cast<unsigned>(place + 63);
  const std::uint64_t pair = std::uint64_t{digits[bit / 32]} << 32 | digits[bit / 32 + 1];
  return static_cast<std::uint32_t>(pair >> (32 - bit % 32));
}

/// Multiplies by 2 / pi in whole numbers, and leaves out the digits that would only add whole turns.
detail::ReducedAngle reduce_huge(double size) {
  int exponent = 0;
  const auto whole = static_cast<std::uint64_t>(std::frexp(size, &exponent) * 0x1p53);
  // The top two bits count quarter turns, and the rest is a fraction of one.
  std::array<std::uint32_t, 7> product{};
  for (const int half : {0, 1}) {
    const std::uint64_t factor = whole >> (32 * half) & 0xFFFFFFFF;
    std::uint64_t carry = 0;
    for (int word = 6 - half; word >= 0; --word, carry >>= 32) {
      carry += factor * digits_of_two_over_pi(exponent - 54 + 32 * (word + half)) + product[word];
      product[word] = static_cast<std::uint32_t>(carry);
    }
  }
  const bool rounds_up = (product[0] >> 29 & 1) != 0;
  const unsigned quarters = (product[0] >> 30) + (rounds_up ? 1 : 0);
  if (rounds_up) std::ranges::transform(product, product.begin(), [](std::uint32_t word) { return ~word; });
  product[0] &= 0x3FFFFFFF;

  Wide fraction{0, 0};
  double worth = rounds_up ? -0x1p-30 : 0x1p-30;
  for (const std::uint32_t word : product) {
    const Wide sum = exact_sum(fraction.head, word * worth);
    fraction = {sum.head, sum.tail + fraction.tail};
    worth *= 0x1p-32;
  }
  const Wide rough = exact_product(fraction.head, pi / 2);
  const Wide angle =
      exact_sum(rough.head, rough.tail + (fraction.head * half_pi_tail + fraction.tail * (pi / 2)));
  return {angle.head, angle.tail, quarters};
}

/// tan(x + tail) - x, for an angle that is well within an eighth of a turn.
double tangent_excess(double x, double tail) {
  const double square = x * x;
  const double fourth = square * square;
  const double cube = square * x;
  const double odd =
      polynomial(fourth, 1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
                 5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05);
  const double even =
      polynomial(fourth, 5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
                 2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05);
  return tail + square * (cube * (odd + square * even) + tail) + 3.33333333333334091986e-01 * cube;
}

double tangent_of(const detail::ReducedAngle& angle) {
  const bool odd = angle.quarters % 2 != 0;
  if (std::abs(angle.head) >= 0x1.59428p-1) {
    // The series is too slow here, so it is given what the angle lacks of an eighth of a turn.
    const double sign = std::copysign(1.0, angle.head);
    const double lack = (pi / 4 - sign * angle.head) + (half_pi_tail / 2 - sign * angle.tail);
    const double excess = tangent_excess(lack, 0);
    const double tangent = lack + excess;
    const double unit = odd ? -1 : 1;
    return sign * (unit - 2 * (lack - (tangent * tangent / (tangent + unit) - excess)));
  }
  const bool is_tiny = std::abs(angle.head) < 0x1p-28;
  const double excess = is_tiny ? angle.tail : tangent_excess(angle.head, angle.tail);
  const double tangent = angle.head + excess;
  if (!odd) return tangent;
  // -1 / tangent, with a step of correction.
  const double inverse = -1 / tangent;
  const double guess = upper_half(inverse);
  const double head = upper_half(tangent);
  return guess + inverse * (1 + guess * head + guess * (excess - (head - angle.head)));
}

/// Of a slope that is not negative: the angle of the nearest of five known slopes, plus a series for the
/// rest.
double angle_of_slope(double slope) {
  // Branches, since a bone's angle changes little between frames and they are foreseen.
  double x = slope;
  Wide angle{0, 0};
  const auto start_from = [&](double known_slope, Wide known_angle) {
    x = (slope - known_slope) / (1 + known_slope * slope);
    angle = known_angle;
  };
  if (slope >= 2.4375) {
    x = -1 / slope;
    angle = {pi / 2, half_pi_tail};
  } else if (slope >= 1.1875) {
    start_from(1.5, detail::arc_tangent_of_three_halves);
  } else if (slope >= 0.6875) {
    start_from(1, {pi / 4, half_pi_tail / 2});
  } else if (slope >= 0.4375) {
    start_from(0.5, detail::arc_tangent_of_half);
  }
  const double square = x * x;
  const double fourth = square * square;
  const double even = square * polynomial(fourth, detail::arc_tangent_even_terms);
  const double odd = fourth * polynomial(fourth, detail::arc_tangent_odd_terms);
  return angle.head - ((x * (even + odd) - angle.tail) - x);
}

/// asin(x) / x - 1, for an x of at most a half.
double arc_sine_excess(double square) {
  return square *
         polynomial(square, 1.66666666666666657415e-01, -3.25565818622400915405e-01,
                    2.01212532134862925881e-01, -4.00555345006794114027e-02, 7.91534994289814532176e-04,
                    3.47933107596021167570e-05) /
         polynomial(square, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
                    -6.88283971605453293030e-01, 7.70381505559019352791e-02);
}

}  // namespace

detail::ReducedAngle detail::reduce_with_care(double size) {
  if (!std::isfinite(size)) return {not_a_number, 0, 0};
  if (size >= huge_angle) return reduce_huge(size);
  const double quarters = std::floor(size * quarters_per_radian + 0.5);
  double rest = size - quarters * quarter_turn_head;
  double excess = quarters * quarter_turn_tail;
  // Finer parts of a quarter turn bring back the digits that have cancelled.
  const auto refine = [&](const FinerPart& part) {
    if (rest != excess && std::ilogb(size) - std::ilogb(rest - excess) <= part.most_lost) return false;
    const double step = quarters * part.head;
    const double finer = rest - step;
    excess = quarters * part.tail - ((rest - finer) - step);
    rest = finer;
    return true;
  };
  const bool is_near = quarters >= 32 || upper_half(size) == upper_half(quarters * (pi / 2));
  if (is_near && refine(finer_parts[0]) && quarters > 1) refine(finer_parts[1]);
  const double head = rest - excess;
  return {head, (rest - head) - excess, static_cast<unsigned>(quarters)};
}

double sin(double radians) {
  return sin_cos(radians).sine;
}

double cos(double radians) {
  return sin_cos(radians).cosine;
}

double tan(double radians) {
  const double size = std::abs(radians);
  const double tangent =
      tangent_of(size < detail::eighth_turn ? detail::ReducedAngle{size, 0, 0} : detail::reduce(size));
  return std::signbit(radians) ? -tangent : tangent;
}

double atan(double slope) {
  return std::copysign(angle_of_slope(std::abs(slope)), slope);
}

[[gnu::flatten]] double atan2(double y, double x) {
  if (y == 0 && x > 0) return y;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  // Equal sides may both be 0 or infinite, and have no quotient.
  const double slope = rise != run ? rise / run : rise > 0 ? 1 : 0;
  const double angle = angle_of_slope(slope);
  // Beside an upright direction, the side of x no longer counts.
  const auto gap =
      std::bit_cast<std::int64_t>(upper_half(rise)) - std::bit_cast<std::int64_t>(upper_half(run));
  const bool is_upright = gap >= std::int64_t{61} << 52 || std::isinf(slope);
  return std::copysign(std::signbit(x) && !is_upright ? pi - (angle - 2 * half_pi_tail) : angle, y);
}

double acos(double cosine) {
  if (std::abs(cosine) < 0.5)
    return pi / 2 - (cosine - (half_pi_tail - cosine * arc_sine_excess(cosine * cosine)));
  if (cosine == 1) return 0;
  // Twice the arc sine of `root`.
  const double square = (1 - std::abs(cosine)) * 0.5;
  const double root = std::sqrt(square);
  const double excess = arc_sine_excess(square) * root;
  if (cosine < 0) return pi - 2 * (root + (excess - half_pi_tail));
  const double head = upper_half(root);
  return 2 * (head + (excess + (square - head * head) / (root + head)));
}

double exp(double power) {
  const double size = std::abs(power);
  if (!(size < 746)) return power < 0 ? 0 : power * HUGE_VAL;
  if (size < 0x1p-28) return 1 + power;
  if (power == 1) return 0x1.5bf0a8b145769p1;
  const int doublings = size < 0x1.62e43p-2 ? 0
                        : size < 0x1.0a2b2p0
                            ? (power < 0 ? -1 : 1)
                            : static_cast<int>(0x1.71547652b82fep0 * power + std::copysign(0.5, power));
  const double head = power - doublings * 0x1.62e42feep-1;
  const double tail = doublings * 0x1.a39ef35793c76p-33;
  const double x = head - tail;
  const double series = detail::exponential_series(x);
  const double near_one = 1 - ((tail - x * series / (2 - series)) - head);
  // In two steps, so that each power of two is a normal number.
  const auto two_to = [](int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
  };
  return near_one * two_to(doublings / 2) * two_to(doublings - doublings / 2);
}

double hypot(double x, double y) {
  if (std::isinf(x) || std::isinf(y)) return HUGE_VAL;
  const double larger = std::max(std::abs(x), std::abs(y));
  if (larger == 0) return std::abs(x + y);
  return std::sqrt(x / larger * (x / larger) + y / larger * (y / larger)) * larger;
}

}  // namespace rigproof::js
