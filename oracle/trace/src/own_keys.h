#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

// What the readers of both encodings must say alike.
namespace rigproof::trace {

/// The keys of a slot and of an event that are not among its details.
inline constexpr std::array<std::string_view, 8> slot_keys{"name", "color",   "vertices", "texture",
                                                           "uvs",  "indices", "blend",    "color_offset"};
inline constexpr std::array<std::string_view, 2> event_keys{"type", "name"};

inline bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

inline std::string missing_group(std::string_view word) {
  return "the header declares the group \"" + std::string(word) + "\", but it is missing";
}

}  // namespace rigproof::trace
