#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/json_value.h"

// A step may take something from a rig of another file: one of its members is then an object with an `asset`.
namespace rigproof::scenarios {

/// Once a scenario has been read, its paths are absolute. Once it has been planned, nothing is unset.
struct Donor {
  std::filesystem::path asset;
  /// Unset where the format is to find them.
  std::optional<std::vector<std::filesystem::path>> atlases;
  std::optional<std::string> rig;
};

bool is_donor(const json::Value& member);
/// `step` is a step's fields, here and below.
std::optional<Donor> donor_of(const json::Value& step);
/// Replaces the donor that the step has.
void set_donor(json::Value& step, const Donor& donor);
json::Value to_json(const Donor& donor);

/// Calls `change` with each path that the step's donor has, if any, and puts the result in its place.
void rewrite_paths(json::Value& step, const std::function<json::Value(const std::filesystem::path&)>& change);

}  // namespace rigproof::scenarios
