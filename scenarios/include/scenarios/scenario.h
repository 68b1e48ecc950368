#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json_value.h"

namespace rigproof::scenarios {

inline constexpr std::size_t max_frames = 1'000'000;

/// One call on a rig, such as `{"play": "walk", "times": 2}`.
struct Step {
  /// The key that names the call.
  std::string verb;
  /// The whole step, with the verb's own key.
  json::Value fields;

  [[nodiscard]] const json::Value& argument() const { return fields.at(verb); }
  [[nodiscard]] const json::Value* option(std::string_view key) const { return json::member(fields, key); }
  [[nodiscard]] double number_or(std::string_view key, double fallback) const;
  [[nodiscard]] bool boolean_or(std::string_view key, bool fallback) const;
  [[nodiscard]] std::string string_or(std::string_view key, std::string_view fallback) const;

  /// How many frames the step yields. Only `advance` yields any.
  [[nodiscard]] std::size_t frames() const;

  /// The first member is the verb.
  static Step of(json::Object fields);
  static Step advance(double seconds, std::size_t frames = 1);
};

struct Scenario {
  std::string name;
  /// Absolute, as are the atlases.
  std::filesystem::path asset;
  /// Unset where the format is to find them. Empty means no atlas, on purpose.
  std::optional<std::vector<std::filesystem::path>> atlases;
  /// Unset where the asset has only one.
  std::optional<std::string> rig;
  std::vector<Step> steps;

  [[nodiscard]] std::size_t frames() const;
  /// All that it reads: the asset, its atlases, then those of its steps' donors, each of which stands once.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
};

/// The scenario as a file holds it. Paths are relative to `base`, or absolute if that is empty.
json::Value to_json(const Scenario& scenario, const std::filesystem::path& base = {});

}  // namespace rigproof::scenarios
