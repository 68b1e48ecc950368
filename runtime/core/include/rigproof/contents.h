#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a rigproof::Asset holds, each list in the file's order.
namespace rigproof {

struct AnimationInfo {
  std::string name;
  /// Seconds for one pass.
  double duration = 0;
};

struct RigInfo {
  std::string name;
  std::vector<AnimationInfo> animations;
  std::vector<std::string> skins;
};

struct TextureInfo {
  /// As a DrawItem's `texture` has it.
  std::string name;
  /// A path from the atlas or the asset, a `data:` URL, or empty if there is no file.
  std::string source;
  /// Its pixels are already multiplied by their alpha. The draw list's colours never are.
  bool premultiplied = false;

  /// The image file's bytes, if `source` is a `data:` URL in base64.
  [[nodiscard]] std::optional<std::string> embedded_file() const;
};

struct Contents {
  /// `dragonbones`, `spriter` or `openbone`.
  std::string_view format;
  /// The same for a message: `DragonBones`.
  std::string_view title;
  /// Otherwise y points down.
  bool y_up = false;
  /// Armatures or entities. An OpenBone document has one, which goes by the document's name.
  std::vector<RigInfo> rigs;
  std::vector<TextureInfo> textures;
  /// What was wrong in the files but did not stop them from loading.
  std::vector<std::string> warnings;
};

}  // namespace rigproof
