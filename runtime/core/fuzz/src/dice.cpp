#include "fuzz/dice.h"

#include <array>
#include <limits>

namespace rigproof::fuzz {

double Dice::edge() {
  static constexpr std::array edges{0.0,    5e-324, 1e-300,  1e-17,  1e-9,   1e-3,   0.5,        1.0,
                                    2.0,    90.0,   180.0,   255.0,  256.0,  360.0,  3600.0,     32767.0,
                                    32768., 65535., 65536.0, 1e5,    1e6,    1e9,    0x1p31 - 1, 0x1p31,
                                    0x1p32, 1e12,   1e15,    0x1p53, 0x1p63, 0x1p64, 1e300,      1.7e308};
  const double size = pick(edges);
  return one_in(3) ? -size : size;
}

double Dice::number(double most) {
  using Limits = std::numeric_limits<double>;
  static constexpr std::array not_finite{Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()};
  if (one_in(32)) return pick(not_finite);
  if (one_in(8)) return edge();
  const double size = most * static_cast<double>(below(33)) / 32;
  return one_in(8) ? -size : size;
}

int Dice::integer(int most) {
  using Limits = std::numeric_limits<int>;
  static constexpr std::array edges{Limits::min(), -2, -1, 255, 256, 65536, Limits::max()};
  return one_in(8) ? pick(edges) : static_cast<int>(below(most + 1));
}

std::string Dice::wrong_name() {
  const std::array<std::string, 5> names{"", "default", "a/b#2", {"\0\xFF{}", 4}, std::string(300, 'n')};
  return pick(names);
}

}  // namespace rigproof::fuzz
