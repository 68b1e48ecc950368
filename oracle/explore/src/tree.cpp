#include "explore/tree.h"

#include "rigproof/support/json_writer.h"

namespace rigproof::explore {

// json::Value lends its children as constants, since nothing else edits them. The value itself is not one.
json::Array& items_of(json::Value& array) {
  return const_cast<json::Array&>(array.items());
}

json::Object& members_of(json::Value& object) {
  return const_cast<json::Object&>(object.members());
}

json::Value* member(json::Value& object, std::string_view key) {
  return const_cast<json::Value*>(object.find(key));
}

void erase_member(json::Value& object, std::string_view key) {
  if (!object.is(json::Type::object)) return;
  std::erase_if(members_of(object), [&](const json::Member& one) { return one.key == key; });
}

std::span<json::Value> list(json::Value& object, std::string_view key) {
  json::Value* array = member(object, key);
  if (array == nullptr || !array->is(json::Type::array)) return {};
  return items_of(*array);
}

std::span<const json::Value> list(const json::Value& object, std::string_view key) {
  const json::Value* array = object.find(key);
  if (array == nullptr || !array->is(json::Type::array)) return {};
  return array->items();
}

std::size_t erase_items(json::Value& object, std::string_view key,
                        const std::function<bool(const json::Value&)>& unwanted) {
  json::Value* array = member(object, key);
  return array != nullptr && array->is(json::Type::array) ? std::erase_if(items_of(*array), unwanted) : 0;
}

std::string text_at(const json::Value& object, std::string_view key) {
  const json::Value* value = object.find(key);
  if (value != nullptr && value->is(json::Type::number)) return json::to_text(*value);
  return value != nullptr && value->is(json::Type::string) ? value->string() : std::string();
}

double number_at(const json::Value& object, std::string_view key, double fallback) {
  const json::Value* value = object.find(key);
  return value != nullptr && value->is(json::Type::number) ? value->number() : fallback;
}

}  // namespace rigproof::explore
