#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "maths.h"
#include "rigproof/support/json_view.h"

namespace rigproof::openbone {

using Words = std::span<const std::string_view>;

inline constexpr std::size_t max_list_items = 65'536;
inline constexpr std::size_t max_name_bytes = 1'024;

[[noreturn]] void refuse_magnitude(json::View value);

/// Each reader throws an Error that names the value's place if it is of the wrong type or beyond a limit.
inline double read_bounded(const json::View& value) {
  const double number = value.number();
  if (std::abs(number) > max_magnitude) refuse_magnitude(value);
  return number;
}
std::vector<double> read_numbers(json::View array);
std::string_view read_name(json::View value);
Color read_color(json::View value);
/// The value's place among `words`.
std::size_t read_word(json::View value, Words words);

/// The members of one object. A member that is null counts as missing, and gets the fallback.
class Fields {
 public:
  Fields(json::View object) : object_(object) {}

  [[nodiscard]] json::View view() const { return object_; }
  [[nodiscard, gnu::always_inline]] std::optional<json::View> find(std::string_view key) const {
    std::optional<json::View> value = object_.find(key);
    if (value && value->is(json::Type::null)) value.reset();
    return value;
  }
  [[nodiscard]] json::View at(std::string_view key) const { return object_.at(key); }

  [[nodiscard]] std::optional<double> number(std::string_view key) const {
    const auto value = find(key);
    return value ? std::optional(read_bounded(*value)) : std::nullopt;
  }
  [[nodiscard]] double number(std::string_view key, double fallback) const;
  /// For payloads and inputs, which may be of any size.
  [[nodiscard]] double any_number(std::string_view key, double fallback) const;
  [[nodiscard]] double positive(std::string_view key) const;
  [[nodiscard]] Point point() const { return {number("x", 0), number("y", 0)}; }
  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const { return flag(key).value_or(fallback); }
  [[nodiscard]] std::string_view text(std::string_view key, std::string_view fallback = {}) const;
  /// A text of at most `max_name_bytes`.
  [[nodiscard]] std::string_view name(std::string_view key, std::string_view fallback = {}) const;
  /// White if missing.
  [[nodiscard]] Color color(std::string_view key) const;
  /// x, y pairs.
  [[nodiscard]] std::vector<double> pairs(std::string_view key) const;
  [[nodiscard]] std::vector<json::View> list(std::string_view key) const;

  /// The enumerator at the value's place among `words`. The first is the fallback.
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view key, Words words) const {
    const auto value = find(key);
    return static_cast<Enum>(value ? read_word(*value, words) : 0);
  }
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view key, std::initializer_list<std::string_view> words) const {
    return choice<Enum>(key, Words(words.begin(), words.size()));
  }

 private:
  json::View object_;
};

}  // namespace rigproof::openbone
