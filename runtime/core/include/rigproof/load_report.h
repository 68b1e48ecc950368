#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace rigproof {

/// What an asset was loaded from, and what of that it does not play.
struct LoadReport {
  /// The atlas files, given or found.
  std::vector<std::filesystem::path> atlases;
  /// Doubts about whether the right atlases were found.
  std::vector<std::string> notes;
  /// Content that would change the animation and is not read. Each is also among the warnings.
  std::vector<std::string> unread;
  /// It draws from an atlas, and no atlas has any of its regions.
  bool lacks_all_regions = false;
};

}  // namespace rigproof
