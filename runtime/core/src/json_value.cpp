#include "rigproof/support/json_value.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "rigproof/error.h"

namespace rigproof::json {
namespace {

Object copy_members(View view) {
  Object members;
  std::unordered_map<std::string_view, std::size_t> positions;
  for (const ViewMember member : view.members()) {
    const auto [position, is_new] = positions.try_emplace(member.key, members.size());
    if (is_new) members.push_back({std::string(member.key), {}});
    members[position->second].value = Value(member.value);
  }
  return members;
}

}  // namespace

Value::Value() noexcept = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(std::nullptr_t) noexcept {}
Value::Value(bool value) noexcept : data_(value) {}
Value::Value(double value) noexcept : data_(value) {}
Value::Value(const char* value) : data_(std::string(value)) {}
Value::Value(std::string_view value) : data_(std::string(value)) {}
Value::Value(std::string value) noexcept : data_(std::move(value)) {}
Value::Value(Array items) noexcept : data_(std::move(items)) {}
Value::Value(Object members) noexcept : data_(std::move(members)) {}

Value::Value(View view) {
  switch (view.type()) {
    case Type::null:
      break;
    case Type::boolean:
      data_.emplace<bool>(view.boolean());
      break;
    case Type::number:
      data_.emplace<double>(view.number());
      break;
    case Type::string:
      data_.emplace<std::string>(view.string());
      break;
    case Type::array: {
      Array& copies = data_.emplace<Array>();
      for (const View item : view.items()) copies.emplace_back(item);
      break;
    }
    case Type::object:
      data_.emplace<Object>(copy_members(view));
      break;
  }
}

void Value::require(Type wanted) const {
  if (!is(wanted)) throw Error(fmt::format("expected {}, found {}", describe(wanted), describe(type())));
}

bool Value::boolean() const {
  require(Type::boolean);
  return std::get<bool>(data_);
}

double Value::number() const {
  require(Type::number);
  return std::get<double>(data_);
}

const std::string& Value::string() const {
  require(Type::string);
  return std::get<std::string>(data_);
}

const Array& Value::items() const {
  require(Type::array);
  return std::get<Array>(data_);
}

const Object& Value::members() const {
  require(Type::object);
  return std::get<Object>(data_);
}

const Value* Value::find(std::string_view key) const {
  if (!is(Type::object)) return nullptr;
  for (const Member& member : members()) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

Value& Value::set(std::string_view key, Value value) {
  if (is(Type::null)) data_.emplace<Object>();
  require(Type::object);
  auto& object = std::get<Object>(data_);
  for (Member& member : object) {
    if (member.key == key) return member.value = std::move(value);
  }
  object.push_back({std::string(key), std::move(value)});
  return object.back().value;
}

void Value::push(Value value) {
  if (is(Type::null)) data_.emplace<Array>();
  require(Type::array);
  std::get<Array>(data_).push_back(std::move(value));
}

bool Value::operator==(const Value& other) const {
  if (type() != other.type()) return false;
  switch (type()) {
    case Type::null:
      return true;
    case Type::boolean:
      return boolean() == other.boolean();
    case Type::number:
      return number() == other.number();
    case Type::string:
      return string() == other.string();
    case Type::array:
      return items() == other.items();
    case Type::object:
      break;
  }
  return members().size() == other.members().size() &&
         std::all_of(members().begin(), members().end(), [&](const Member& member) {
           const Value* twin = other.find(member.key);
           return twin != nullptr && *twin == member.value;
         });
}

}  // namespace rigproof::json
