#include "explore/random.h"

#include <cmath>

namespace rigproof::explore {

Random::Random(std::uint64_t seed, std::uint64_t stream) : state_(seed) {
  state_ = bits() ^ stream;
  state_ = bits();
}

std::uint64_t Random::bits() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
  return mixed ^ (mixed >> 31U);
}

int Random::integer(int low, int high) {
  return low + static_cast<int>(index(static_cast<std::size_t>(high - low) + 1));
}

double Random::number(double low, double high, int decimals) {
  const double share = static_cast<double>(bits() >> 11U) * 0x1p-53;
  return rounded(low + share * (high - low), decimals);
}

bool Random::chance(double probability) {
  return static_cast<double>(bits() >> 11U) * 0x1p-53 < probability;
}

double rounded(double number, int decimals) {
  double scale = 1;
  for (int i = 0; i < decimals; ++i) scale *= 10;
  // Adding 0 turns -0 into 0.
  return std::abs(number) < 1e15 ? std::round(number * scale) / scale + 0.0 : number;
}

}  // namespace rigproof::explore
