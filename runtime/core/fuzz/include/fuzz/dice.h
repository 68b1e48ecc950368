#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <random>
#include <string>

namespace rigproof::fuzz {

/// The choices that follow from one number. Most are ordinary, so that calls get past their checks.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(scrambled(scrambled(seed))) {}

  std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
  /// From 0 to `count` - 1. `count` is above 0.
  std::size_t below(std::size_t count) { return (bits() >> 4) % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  bool flip() { return one_in(2); }

  template <class Items>
  auto& pick(Items& items) {
    return *std::next(std::begin(items), below(std::size(items)));
  }

  /// A finite number at the edge of some type, limit or range.
  double edge();
  /// Mostly from 0 to `most`; otherwise negative, an edge, infinite or NaN.
  double number(double most = 1);
  double coordinate() { return number(128) - 32; }
  /// Mostly a frame or a few.
  double step() { return one_in(4) ? number(2) : static_cast<double>(below(8)) / 32; }
  /// Mostly from 0 to `most`.
  int integer(int most);

  /// Mostly one of `names`.
  template <class Names>
  std::string name(const Names& names) {
    if (!std::empty(names) && !one_in(12)) return std::string(pick(names));
    return wrong_name();
  }
  std::string wrong_name();

  template <class Value>
  std::optional<Value> maybe(Value value) {
    return flip() ? std::optional<Value>(std::move(value)) : std::nullopt;
  }

 private:
  // Neighbouring seeds would otherwise make like choices.
  static std::uint32_t scrambled(std::uint32_t seed) { return (seed ^ seed >> 15) * 0x9E3779B1U; }

  std::minstd_rand engine_;
};

}  // namespace rigproof::fuzz
