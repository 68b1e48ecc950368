#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pixels/scene.h"
#include "rigproof/contents.h"
#include "trace/header.h"

namespace rigproof::pixels {

/// An image file as an asset or an atlas describes it.
struct Sheet {
  /// As a slot's `texture` has it.
  std::string name;
  /// A path from the file that describes it.
  std::string file;
  /// 0 where it is not stated.
  Point size;
  std::vector<Region> regions;
};

/// Whether a member of an atlas is there and true, also if it is quoted.
inline bool is_set(const json::Value* flag) {
  return flag != nullptr && (*flag == true || *flag == "true");
}

/// What a format's pictures need beyond the groups that all formats share. Any function may be null.
struct DrawingRules {
  /// The further groups that `complete` reads. Our runtime gives those that a reference does not write.
  trace::Fields groups;
  /// Adds what the frame's details and further groups say. `scene` comes with one item for each slot.
  void (*complete)(const trace::Frame& frame, Scene& scene) = nullptr;
  /// The textures whose names are not simply their paths.
  std::vector<TextureInfo> (*textures)(const std::filesystem::path& asset) = nullptr;
  /// The texture of this name, if it is one that every renderer makes for itself.
  std::optional<Image> (*built_in_texture)(std::string_view name) = nullptr;
  /// What one file or step names, for experiments with regions and for the images of generated cases.
  std::vector<Sheet> (*sheets)(const json::Value& document) = nullptr;
};

}  // namespace rigproof::pixels
