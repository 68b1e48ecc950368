#include "common/json_value.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rigproof/error.h"

namespace rigproof::json {
namespace {

template <class Held>
const Held& held(const Value& value, Type wanted) {
  if (const auto* found = value.get_ptr<const Held*>()) return *found;
  throw Error(fmt::format("type must be {}, but is {}", describe(wanted), value.type_name()));
}

}  // namespace

void fail(const std::exception& complaint) {
  std::string_view cause = complaint.what();
  if (cause.starts_with("[json.")) cause.remove_prefix(cause.find(' ') + 1);
  throw Error(std::string(cause));
}

void to_json(Value& copy, View view) {
  if (view.is(Type::null)) copy = nullptr;
  if (view.is(Type::boolean)) copy = view.boolean();
  if (view.is(Type::number)) copy = view.number();
  if (view.is(Type::string) && !(copy.is_string() && string_of(copy) == view.string())) copy = view.string();
  if (view.is(Type::array)) {
    Array& items = items_of(copy.is_array() ? copy : copy = Array());
    items.resize(view.size());
    auto next = items.begin();
    for (const View item : view.items()) to_json(*next++, item);
  } else if (view.is(Type::object)) {
    const std::vector<ViewMember> given = view.distinct_members();
    if (!copy.is_object() ||
        !std::ranges::equal(members_of(copy), given, {}, &Member::first, &ViewMember::key)) {
      // Adding them by key would take quadratic time.
      Object& members = members_of(copy = Object());
      members.reserve(given.size());
      for (const ViewMember& each : given) members.emplace_back(each.key, nullptr);
    }
    auto next = members_of(copy).begin();
    for (const ViewMember& each : given) to_json(next++->second, each.value);
  }
}

const std::string& string_of(const Value& string) {
  return held<std::string>(string, Type::string);
}

const Array& items_of(const Value& array) {
  return held<Array>(array, Type::array);
}

Array& items_of(Value& array) {
  return const_cast<Array&>(items_of(std::as_const(array)));
}

const Object& members_of(const Value& object) {
  return held<Object>(object, Type::object);
}

Object& members_of(Value& object) {
  return const_cast<Object&>(members_of(std::as_const(object)));
}

const Value* member(const Value& object, std::string_view key) {
  const auto found = object.find(key);
  return found == object.end() ? nullptr : &*found;
}

Value* member(Value& object, std::string_view key) {
  return const_cast<Value*>(member(std::as_const(object), key));
}

void erase_members(Value& object, const std::function<bool(const Member&)>& unwanted) {
  Object kept;
  kept.reserve(object.size());
  for (Member& each : members_of(object)) {
    if (!unwanted(each)) kept.push_back(std::move(each));
  }
  members_of(object).swap(kept);
}

bool same(const Value& one, const Value& other) {
  if (one.is_array() && other.is_array()) return std::ranges::equal(items_of(one), items_of(other), same);
  if (!one.is_object() || !other.is_object()) return one == other;
  return one.size() == other.size() && std::ranges::all_of(members_of(one), [&](const Member& each) {
           const Value* twin = member(other, each.first);
           return twin != nullptr && same(*twin, each.second);
         });
}

}  // namespace rigproof::json
