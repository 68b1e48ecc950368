#include "explore/tree.h"

#include "common/json_text.h"

namespace rigproof::explore {

void erase_member(json::Value& object, std::string_view key) {
  if (object.is_object()) object.erase(key);
}

std::span<json::Value> list(json::Value& object, std::string_view key) {
  json::Value* array = json::member(object, key);
  if (array == nullptr || !array->is_array()) return {};
  return json::items_of(*array);
}

std::span<const json::Value> list(const json::Value& object, std::string_view key) {
  const json::Value* array = json::member(object, key);
  if (array == nullptr || !array->is_array()) return {};
  return json::items_of(*array);
}

std::size_t erase_items(json::Value& object, std::string_view key,
                        const std::function<bool(const json::Value&)>& unwanted) {
  json::Value* array = json::member(object, key);
  return array != nullptr && array->is_array() ? std::erase_if(json::items_of(*array), unwanted) : 0;
}

std::string text_at(const json::Value& object, std::string_view key) {
  const json::Value* value = json::member(object, key);
  if (value != nullptr && value->is_number()) return json::to_text(*value);
  return value != nullptr && value->is_string() ? json::string_of(*value) : std::string();
}

double number_at(const json::Value& object, std::string_view key, double fallback) {
  const json::Value* value = json::member(object, key);
  return value != nullptr && value->is_number() ? value->get<double>() : fallback;
}

}  // namespace rigproof::explore
