#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rigproof/support/json_view.h"

namespace rigproof::json {

class Value;
struct Member;
using Array = std::vector<Value>;
/// Keeps its members in the order in which they were added.
using Object = std::vector<Member>;

/// A JSON tree that owns its data: `Value(Object{{"name", "hip"}, {"at", Array{1, 2}}})`.
class Value {
 public:
  // The special members stand out of line because each would inflate every file that builds a tree.
  Value() noexcept;
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  Value(std::nullptr_t) noexcept;
  Value(bool value) noexcept;
  Value(double value) noexcept;
  template <std::integral Integer>
  Value(Integer value) noexcept : Value(static_cast<double>(value)) {}
  Value(const char* value);
  Value(std::string_view value);
  Value(std::string value) noexcept;
  Value(Array items) noexcept;
  Value(Object members) noexcept;
  /// A deep copy.
  explicit Value(View view);

  template <class Items>
  static Value array_of(const Items& items) {
    Array array;
    for (const auto& item : items) array.emplace_back(item);
    return array;
  }

  [[nodiscard]] Type type() const { return static_cast<Type>(data_.index()); }
  [[nodiscard]] bool is(Type wanted) const { return type() == wanted; }

  /// Each throws Error on a value of another type.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] const Array& items() const;
  [[nodiscard]] const Object& members() const;

  /// The member, or nullptr if there is none or this is not an object.
  [[nodiscard]] const Value* find(std::string_view key) const;
  /// Adds or replaces a member. Null becomes an object first.
  Value& set(std::string_view key, Value value);
  /// Appends an item. Null becomes an array first.
  void push(Value value);

  /// The order of an object's members does not count.
  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, double, std::string, Array, Object> data_;
};

struct Member {
  std::string key;
  Value value;

  bool operator==(const Member& other) const = default;
};

}  // namespace rigproof::json
