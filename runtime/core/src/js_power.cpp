#include "rigproof/support/js_math.h"

// V8 raises to a power by way of a logarithm that is wider than a double, and does not round it correctly.
namespace rigproof::js {
namespace {

using detail::polynomial;
using detail::upper_half;

/// A sum whose head is short enough to be multiplied exactly.
struct Split {
  double head;
  double tail;
};

Split split_sum(double one, double other) {
  const double head = upper_half(one + other);
  return {head, other - (head - one)};
}

/// Three halves of ln(x / centre), as a series in (x - centre) / (x + centre).
Split scaled_logarithm(double x, double centre) {
  const double above = x - centre;
  const double inverse_sum = 1 / (x + centre);
  const double ratio = above * inverse_sum;
  const double head = upper_half(ratio);
  // The upper half of x + centre, as fdlibm estimates it from their bits.
  const std::uint64_t halved = std::bit_cast<std::uint64_t>(x) >> 33 | 0x20000000;
  const auto sum_head = std::bit_cast<double>((halved + (centre > 1 ? 0xc0000 : 0x80000)) << 32);
  const double tail = inverse_sum * ((above - head * sum_head) - head * (x - (sum_head - centre)));

  const double square = ratio * ratio;
  const double rest = square * square *
                          polynomial(square, 0x1.3333333333303p-1, 0x1.b6db6db6fabffp-2, 0x1.55555518f264dp-2,
                                     0x1.17460a91d4101p-2, 0x1.d864a93c9db65p-3, 0x1.a7e284a454eefp-3) +
                      tail * (head + ratio);
  const double series_head = upper_half(3 + head * head + rest);
  const double series_tail = rest - ((series_head - 3) - head * head);
  return split_sum(head * series_head, tail * series_head + series_tail * ratio);
}

Split binary_logarithm(double x) {
  int exponent = 0;
  double fraction = 2 * std::frexp(x, &exponent);
  // The series starts from the nearest of 1, 1.5 and 2.
  const bool near_two = fraction >= 0x1.bb67ap0;
  const bool near_middle = !near_two && fraction >= 0x1.3988fp0;
  if (near_two) fraction /= 2;
  const double whole = near_two ? exponent : exponent - 1;
  const Split centre = near_middle ? Split{0x1.2b8034p-1, 0x1.cfdeb43cfd006p-27} : Split{0, 0};

  const Split scaled = scaled_logarithm(fraction, near_middle ? 1.5 : 1);
  const double most = 0x1.ec709ep-1 * scaled.head;
  const double rest = -0x1.e2fe0145b01f5p-28 * scaled.head + scaled.tail * 0x1.ec709dc3a03fdp-1 + centre.tail;
  const double head = upper_half(most + rest + centre.head + whole);
  return {head, rest - (head - whole - centre.head - most)};
}

double power_of_two(Split power) {
  const double total = power.tail + power.head;
  const double doublings = upper_half(std::abs(total)) > 0.5 ? std::round(total) : 0;
  const auto [head, tail] = split_sum(power.head - doublings, power.tail);
  const double most = head * 0x1.62e43p-1;
  const double rest = tail * 0x1.62e42fefa39efp-1 + head * -0x1.05c610ca86c39p-29;
  const double x = most + rest;
  const double lost = rest - (x - most);
  const double series = detail::exponential_series(x);
  // V8 has what was lost inside the divisor, where fdlibm subtracts it from the quotient.
  return std::ldexp(1 - (x * series / ((series - 2) - (lost + x * lost)) - x), static_cast<int>(doublings));
}

}  // namespace

double fourth_power(double x) {
  const double size = std::abs(x);
  if (!(size > 1e-75 && size < 1e75)) return x * x * (x * x);
  const auto [head, tail] = binary_logarithm(size);
  return power_of_two({4 * head, 4 * tail});
}

}  // namespace rigproof::js
