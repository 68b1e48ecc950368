#pragma once

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <vector>

#include "testing.h"

namespace rigproof::testing {

/// The files below `folder` whose names end so, in order.
inline std::vector<std::filesystem::path> files_ending(const std::filesystem::path& folder,
                                                       std::string_view ending) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().string().ends_with(ending)) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace rigproof::testing
