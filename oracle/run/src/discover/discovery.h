#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "run/format.h"
#include "run/settings.h"

namespace rigproof::run {

struct ScenarioFile {
  std::filesystem::path path;
  /// Those that it states.
  std::optional<std::vector<std::filesystem::path>> atlases;
};

/// An asset with the scenario files that name it, or a path that could not be understood.
struct Found {
  /// From the folder that holds all the given paths. It never leads out of that folder.
  std::string label;
  std::filesystem::path path;
  const Format* format = nullptr;
  /// Whether the asset itself is under the given paths, and not only named by a scenario.
  bool whole = false;
  std::vector<ScenarioFile> scenario_files;
  std::string error;
};

/// In the order of their labels. Hidden folders, `node_modules` and recordings are passed over.
std::vector<Found> discover(const Settings& settings, Formats formats);

/// Calls `visit` for each file below `folder`, in order, and for each folder at most once however it is
/// linked. It follows no link to a folder above `folder`. `enters` chooses the folders. Returns a message for
/// each folder that could not be listed.
std::vector<std::string> walk_files(const std::filesystem::path& folder,
                                    const std::function<bool(const std::string& name)>& enters,
                                    const std::function<void(const std::filesystem::path&)>& visit);

}  // namespace rigproof::run
