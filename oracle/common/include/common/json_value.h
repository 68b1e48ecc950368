#pragma once

#include <exception>
#include <functional>

namespace rigproof::json {
/// Throws the library's complaint as an Error, which is what the callers of our readers expect.
[[noreturn]] void fail(const std::exception& complaint);
}  // namespace rigproof::json

#define JSON_THROW_USER(complaint) ::rigproof::json::fail(complaint)
#define JSON_USE_IMPLICIT_CONVERSIONS 0
#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "rigproof/support/json_view.h"

namespace rigproof::json {

/// A tree that owns its data: `Value(Object{{"name", "hip"}, {"at", Array{1, 2}}})`. json_text.h writes it.
/// `Value{x}` would be an array. A new member may move all that its object holds, however deep.
using Value = nlohmann::ordered_json;
using Array = Value::array_t;
/// Keeps its members in the order in which they were added.
using Object = Value::object_t;
using Member = Object::value_type;

/// Makes `Value(view)` a deep copy. Called directly, it reuses the storage of `copy` where the shape is the
/// same.
void to_json(Value& copy, View view);

/// Each throws Error on a value of another type. The library's own loops would take any for a list.
const std::string& string_of(const Value& string);
const Array& items_of(const Value& array);
Array& items_of(Value& array);
const Object& members_of(const Value& object);
Object& members_of(Value& object);

/// The member, or nullptr if there is none or this is not an object.
const Value* member(const Value& object, std::string_view key);
Value* member(Value& object, std::string_view key);

/// Throws Error if this is not an object.
void erase_members(Value& object, const std::function<bool(const Member&)>& unwanted);

/// As `==`, except that the order of an object's members does not count.
bool same(const Value& one, const Value& other);

}  // namespace rigproof::json
