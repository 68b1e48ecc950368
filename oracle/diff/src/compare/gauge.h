#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "diff/difference.h"
#include "diff/tolerance.h"

namespace rigproof::diff {

/// Counts two runs of numbers as compared if they are finite and the same to the bit, as most are. Otherwise
/// it returns false, and they need a Gauge.
inline bool count_if_identical(std::span<const double> expected, std::span<const double> actual,
                               Tally& tally) {
  if (expected.size() != actual.size()) return false;
  const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
  std::uint64_t unlike = 0;
  // An infinity or a NaN less itself is NaN.
  for (std::size_t i = 0; i < expected.size(); ++i)
    unlike |= (bits(expected[i]) ^ bits(actual[i])) | bits(expected[i] - actual[i]);
  if (unlike != 0) return false;
  tally.values += expected.size();
  tally.identical += expected.size();
  return true;
}

/// Compares the numbers of one thing, counts them, and remembers the worst.
class Gauge {
 public:
  Gauge(const Tolerance& tolerance, Bound position, Tally& tally)
      : tolerance_(tolerance), position_(position), tally_(tally) {}

  /// Returns whether this is now the worst number.
  bool number(double expected, double actual, Bound bound) {
    ++tally_.values;
    if (expected != actual || expected - actual != 0) return unequal_or_not_finite(expected, actual, bound);
    ++tally_.identical;
    return false;
  }

  /// Returns the index of the worst number, if it is among these. The spans have one size.
  std::optional<std::size_t> numbers(std::span<const double> expected, std::span<const double> actual,
                                     Bound bound);

  /// Compares two trees. Keys choose the bound, as trace::Frame describes, or else through the tolerance's
  /// `key_bounds`. There, `KEY.*` says that each array in the object under KEY is a matrix.
  void value(const json::Value& expected, const json::Value& actual, std::string_view group) {
    walk(expected, actual, tolerance_.other, group);
  }

  [[nodiscard]] bool wrong() const { return worst_.usage > 1 || mismatch_.has_value(); }
  [[nodiscard]] double usage() const { return worst_.usage; }
  /// With the component, both values, the error and the usage.
  [[nodiscard]] Difference difference() const { return mismatch_ ? *mismatch_ : worst_number(); }
  [[nodiscard]] Difference worst_number() const;

 private:
  struct Worst {
    double expected = 0;
    double actual = 0;
    double error = 0;
    double usage = 0;
  };

  bool unequal_or_not_finite(double expected, double actual, Bound bound);
  void walk(const json::Value& expected, const json::Value& actual, Bound bound, std::string_view key);
  void walk_members(const json::Value& expected, const json::Value& actual, Bound bound,
                    std::string_view key);
  void mismatch(json::Value expected, json::Value actual);
  [[nodiscard]] std::string path_text() const;
  [[nodiscard]] Bound bound_for(std::string_view key, Bound inherited) const;

  const Tolerance& tolerance_;
  Bound position_;
  Tally& tally_;
  Worst worst_;
  /// The indices and keys that lead to the value in hand.
  std::vector<std::variant<std::size_t, std::string_view>> path_;
  std::string worst_path_;
  /// The index that each of the two paths starts with, if any.
  std::optional<std::size_t> entry_;
  std::optional<std::size_t> worst_entry_;
  std::optional<Difference> mismatch_;
};

}  // namespace rigproof::diff
