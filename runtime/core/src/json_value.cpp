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

template <class Held, class Data>
auto& held(Data& data, Type wanted) {
  if (auto* value = std::get_if<Held>(&data)) return *value;
  throw Error(fmt::format("expected {}, found {}", describe(wanted), describe(Type(data.index()))));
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
  const Type type = view.type();
  if (type == Type::boolean) data_.emplace<bool>(view.boolean());
  if (type == Type::number) data_.emplace<double>(view.number());
  if (type == Type::string) data_.emplace<std::string>(view.string());
  if (type == Type::array) *this = array_of(view.items());
  if (type == Type::object) data_.emplace<Object>(copy_members(view));
}

bool Value::boolean() const {
  return held<bool>(data_, Type::boolean);
}

double Value::number() const {
  return held<double>(data_, Type::number);
}

const std::string& Value::string() const {
  return held<std::string>(data_, Type::string);
}

const Array& Value::items() const {
  return held<Array>(data_, Type::array);
}

const Object& Value::members() const {
  return held<Object>(data_, Type::object);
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
  auto& object = held<Object>(data_, Type::object);
  for (Member& member : object) {
    if (member.key == key) return member.value = std::move(value);
  }
  object.push_back({std::string(key), std::move(value)});
  return object.back().value;
}

void Value::push(Value value) {
  if (is(Type::null)) data_.emplace<Array>();
  held<Array>(data_, Type::array).push_back(std::move(value));
}

bool Value::operator==(const Value& other) const {
  if (!is(Type::object) || !other.is(Type::object)) return data_ == other.data_;
  return members().size() == other.members().size() &&
         std::all_of(members().begin(), members().end(), [&](const Member& member) {
           const Value* twin = other.find(member.key);
           return twin != nullptr && *twin == member.value;
         });
}

}  // namespace rigproof::json
