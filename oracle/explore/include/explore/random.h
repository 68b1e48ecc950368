#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace rigproof::explore {

/// Random numbers that are the same on every machine: SplitMix64, with no use of the standard distributions.
///
/// To keep that promise a generator must not call libm (`sin`, `pow`), and must not draw twice among the
/// arguments of one call or the operands of one operator, whose order compilers choose. Braces are in order.
class Random {
 public:
  /// Streams of one seed are independent of each other.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

  std::uint64_t bits();
  /// From 0 to `count` - 1. `count` is above 0.
  std::size_t index(std::size_t count) { return bits() % count; }
  /// Both ends included.
  int integer(int low, int high);
  /// With at most this many decimals, as an editor writes numbers. Both ends included.
  double number(double low, double high, int decimals = 2);
  bool chance(double probability);

  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[index(items.size())];
  }
  template <class Item>
  const Item& pick(const std::vector<Item>& items) {
    return items[index(items.size())];
  }
  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[index(left)]);
  }

 private:
  std::uint64_t state_;
};

/// The double nearest to `number` written with this many decimals.
double rounded(double number, int decimals);

}  // namespace rigproof::explore
