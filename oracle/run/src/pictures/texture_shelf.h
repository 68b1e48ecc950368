#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "pixels/drawing_rules.h"

namespace rigproof::run {

/// The textures of an asset, read when first asked for. It is for one thread.
class TextureShelf {
 public:
  /// `files` are the asset, then its atlases and any further files that a scenario draws from.
  TextureShelf(const pixels::DrawingRules& rules, std::vector<std::filesystem::path> files);

  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
  /// Null for the name of no texture, which is empty. Throws Error, naming it, on a missing or broken one.
  const pixels::Texture* find(const std::string& name);

 private:
  struct Described {
    std::filesystem::path by;
    pixels::Sheet sheet;
  };

  void read_descriptions(const std::filesystem::path& file);
  [[nodiscard]] pixels::Texture read(const std::string& name) const;
  [[nodiscard]] std::filesystem::path locate(const TextureInfo& texture) const;

  const pixels::DrawingRules& rules_;
  std::vector<std::filesystem::path> files_;
  std::vector<TextureInfo> listed_;
  std::vector<Described> described_;
  std::map<std::string, pixels::Texture> textures_;
};

}  // namespace rigproof::run
