#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/support/json_view.h"
#include "transform.h"

namespace rigproof::dragonbones::load {

/// What is wrong in a file but does not stop it from loading. Keeps the first hundred, each once.
class Warnings {
 public:
  Warnings(std::vector<std::string>& kept, std::vector<std::string>& unread) : kept_(kept), unread_(unread) {}
  void add(std::string message);
  /// Content that would change the result. Each `what` is listed once, with the first place that has it.
  void add_unread(const std::string& what, json::View where);

 private:
  std::vector<std::string>& kept_;
  std::vector<std::string>& unread_;
  std::set<std::string> unread_kinds_;
};

/// A JSON object, read as leniently as the reference reads it: exporters write numbers and booleans as
/// strings, and names as numbers. A list that is missing or null is empty.
class Fields {
 public:
  /// Throws unless `object` is one.
  Fields(json::View object, Warnings& warnings) : object_(object), warnings_(&warnings) {
    if (!object.is(json::Type::object)) fail_type();
  }

  [[nodiscard]] json::View view() const { return object_; }
  [[nodiscard]] std::optional<json::View> find(std::string_view key) const;
  // Inlined, so that asking for a constant key which is absent costs a test of one bit.
  [[nodiscard, gnu::always_inline]] bool has(std::string_view key) const {
    return object_.may_have(key) && find(key).has_value();
  }
  /// Another object of the same file.
  [[nodiscard]] Fields wrap(json::View object) const { return {object, *warnings_}; }

  [[nodiscard, gnu::always_inline]] double number(std::string_view key, double fallback) const {
    return object_.may_have(key) ? number_or(key, fallback) : fallback;
  }
  /// A whole number from `least` to `most`.
  [[nodiscard]] int integer(std::string_view key, int fallback, int least, int most) const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
  [[nodiscard]] std::string text(std::string_view key, std::string_view fallback = {}) const;
  /// `text`, where an empty one counts as missing.
  [[nodiscard]] std::string text_or(std::string_view key, std::string_view fallback) const;
  /// The position of a word among `words`, whatever its case, or the number that stands in its place.
  /// An unknown word is the first, and is noted as unread.
  [[nodiscard]] int choice(std::string_view key, std::initializer_list<std::string_view> words) const;

  [[nodiscard]] std::optional<Fields> object(std::string_view key) const;
  [[nodiscard]] std::vector<json::View> items(std::string_view key) const;
  /// The same into a list that is used again.
  void items(std::string_view key, std::vector<json::View>& into) const;
  [[nodiscard]] std::vector<Fields> objects(std::string_view key) const;
  [[nodiscard]] std::vector<double> numbers(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
  [[nodiscard]] Transform transform() const;

  /// Notes the member's value, or else `what`, as content that would change the result and is not read.
  void unread(std::string_view key, const std::string& what = {}) const;
  /// Names the member if there is one, and otherwise the object.
  [[noreturn]] void fail(std::string_view key, const std::string& cause) const;

 private:
  [[noreturn]] void fail_type() const;
  [[nodiscard]] double number_or(std::string_view key, double fallback) const;
  [[nodiscard]] double to_number(json::View value) const;

  json::View object_;
  Warnings* warnings_;
};

/// Whether it is other than null, false, 0 and empty.
bool is_set(json::View value);

/// Halves round up, as in JavaScript.
double round_half_up(double value);
/// What is left of a number in 16 bits: its whole part, wrapped. NaN becomes 0.
std::int16_t to_int16(double value);

/// The order in which JavaScript lists an object's keys: those that are whole numbers first, ascending.
std::vector<std::size_t> property_order(const std::vector<std::string>& keys);

/// A name for a message.
std::string quote(std::string_view name);

}  // namespace rigproof::dragonbones::load
