#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "rigproof/math.h"

// One angle at a time, with the reference's bits. vector/kernels.h has the same for many at once.
namespace rigproof::dragonbones {

/// The cosine and the sine.
Point unit_vector(double angle);
/// As atan2.
double direction_of(Point vector);

/// As std::fmod, which is exact too, but slow.
inline double left_over(double dividend, double divisor) {
  const double size = std::abs(dividend);
  if (size < divisor) return dividend;
  const double quotient = size / divisor;
  if (!(quotient < 0x1p24 && divisor > 0x1p-900 && divisor < 0x1p900)) return std::fmod(dividend, divisor);
  // Each half of the divisor is short enough for its product to be exact.
  const auto whole = static_cast<double>(static_cast<std::int32_t>(quotient));
  const auto upper = std::bit_cast<double>(std::bit_cast<std::uint64_t>(divisor) >> 27 << 27);
  const double rest = (size - whole * upper) - whole * (divisor - upper);
  return std::copysign(rest < 0 ? rest + divisor : rest, dividend);
}

/// The same angle, from -pi (excluded) to pi.
inline double wrap_angle(double angle) {
  const double turned = left_over(angle + pi, 2 * pi);
  return turned + (turned > 0 ? -pi : pi);
}

}  // namespace rigproof::dragonbones
