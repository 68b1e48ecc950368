#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "common/json_value.h"

// Editing a JSON tree in place. Real files are of any shape, so nothing here throws: what is missing or of
// another type counts as empty.
namespace rigproof::explore {

void erase_member(json::Value& object, std::string_view key);

/// The items of the array under `key`.
std::span<json::Value> list(json::Value& object, std::string_view key);
std::span<const json::Value> list(const json::Value& object, std::string_view key);
/// Returns how many items it took from the array under `key`.
std::size_t erase_items(json::Value& object, std::string_view key,
                        const std::function<bool(const json::Value&)>& unwanted);

/// The string under `key`, or a number there as text.
std::string text_at(const json::Value& object, std::string_view key);
double number_at(const json::Value& object, std::string_view key, double fallback = 0);

}  // namespace rigproof::explore
