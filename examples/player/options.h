#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace player {

struct Options {
  std::filesystem::path file;
  std::vector<std::filesystem::path> atlases;
  std::optional<std::string> rig;
  std::optional<std::string> animation;
  std::optional<std::filesystem::path> screenshot;
  /// `file` is the ranger of the playable scene.
  bool scene = false;
  /// In pixels.
  std::optional<std::pair<int, int>> pointer;
  std::string keys;
  double time = 0;
  int width = 800;
  int height = 600;
};

/// Unset if the user only asked for help. Throws on bad usage.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace player
