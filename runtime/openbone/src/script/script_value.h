#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rigproof/error.h"
#include "rigproof/support/json_view.h"

namespace rigproof::openbone {

struct ScriptValue;
struct ScriptMember;
using ScriptArray = std::vector<ScriptValue>;
using ScriptObject = std::vector<ScriptMember>;

/// What crosses between a script and its host. The alternatives stand in the order of `json::Type`.
struct ScriptValue : std::variant<std::nullptr_t, bool, double, std::string, ScriptArray, ScriptObject> {
  using variant::variant;

  /// Nullptr if it holds another type.
  template <class Held>
  [[nodiscard]] const Held* as() const {
    return std::get_if<Held>(this);
  }
  /// Throws Error if it holds another type.
  template <class Held>
  [[nodiscard]] const Held& expect() const {
    if (const Held* held = as<Held>()) return *held;
    throw Error("expected " + ScriptValue(Held()).kind() + ", found " + kind());
  }
  [[nodiscard]] std::string kind() const { return std::string(json::describe(json::Type(index()))); }
  [[nodiscard]] bool is_null() const { return index() == 0; }
  /// Nullptr if there is none or this is not an object.
  [[nodiscard]] const ScriptValue* member(std::string_view key) const;
};

struct ScriptMember {
  std::string key;
  ScriptValue value;
};

inline const ScriptValue* ScriptValue::member(std::string_view key) const {
  if (const auto* members = as<ScriptObject>()) {
    for (const ScriptMember& one : *members) {
      if (one.key == key) return &one.value;
    }
  }
  return nullptr;
}

}  // namespace rigproof::openbone
