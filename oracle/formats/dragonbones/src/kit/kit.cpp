#include <fmt/core.h>

#include "common/json_text.h"
#include "edits.h"
#include "explore/tree.h"
#include "formats/dragonbones.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "sketch.h"

namespace rigproof::formats {
namespace dragonbones_kit_parts {
namespace {

/// A binary skeleton is "DBDT", a version, the length of a JSON header, the header, and then arrays.
constexpr std::size_t length_at = 8;
constexpr std::size_t header_at = 12;

/// The header becomes the tree, and the rest stays as bytes. Our loader has already accepted the file.
explore::Document read_binary_skeleton(const std::filesystem::path& path, const std::string& bytes) {
  std::size_t length = 0;
  for (std::size_t i = header_at; i-- > length_at;)
    length = length << 8U | static_cast<unsigned char>(bytes.at(i));
  const std::string header = bytes.substr(header_at, length);
  json::Document document;
  const json::View root = document.parse(header.substr(0, header.find_last_not_of('\0') + 1), path.string());
  return {path.filename().string(), json::Value(root),
          bytes.substr(0, length_at) + bytes.substr(header_at + length)};
}

std::string encode_binary_skeleton(const explore::Document& document, bool for_people) {
  std::string header = for_people ? json::to_pretty_text(document.tree) : json::to_text(document.tree);
  // The arrays must start at a multiple of four.
  header.resize((header.size() + 3) / 4 * 4, ' ');
  std::string bytes = document.bytes.substr(0, length_at);
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(header.size() >> shift & 0xFFU);
  return bytes + header + document.bytes.substr(length_at);
}

/// A port may load the images, though no trace depends on them.
void add_images(const std::filesystem::path& atlas_file, const json::Value& atlas, explore::Case& real) {
  const std::filesystem::path image = explore::text_at(atlas, "imagePath");
  std::error_code ignored;
  if (image.has_parent_path() || !std::filesystem::is_regular_file(atlas_file.parent_path() / image, ignored))
    return;
  real.companions.push_back({image.string(), {}, read_file(atlas_file.parent_path() / image)});
}

class DragonBonesKit final : public explore::CaseKit {
 public:
  [[nodiscard]] const run::Format& format() const override { return dragonbones(); }

  [[nodiscard]] std::vector<std::string_view> features() const override {
    std::vector<std::string_view> names;
    for (const diff::Feature& feature : format().info().features) names.push_back(feature.name);
    return names;
  }

  [[nodiscard]] explore::Case generate(explore::Random& random,
                                       const explore::Recipe& recipe) const override {
    return generate_case(random, recipe);
  }

  [[nodiscard]] const explore::TreeRules& tree_rules() const override { return rules_; }
  [[nodiscard]] std::vector<explore::Pass> passes() const override { return skeleton_passes(); }
  void repair(explore::Case& edited) const override { drop_dangling(edited); }

  [[nodiscard]] std::string limits(const explore::Case& shrunk) const override {
    if (shrunk.asset.bytes.empty()) return {};
    return fmt::format(
        "Only the readable header of a binary skeleton is shrunk. Its {} bytes of keys and vertices stay "
        "whole, those of the removed parts too; to shrink them as well, export the rig as JSON.",
        shrunk.asset.bytes.size() - length_at);
  }

  [[nodiscard]] explore::Case read(const run::AssetFiles& files) const override {
    const std::string bytes = read_file(files.asset);
    explore::Case real{.asset = bytes.starts_with("DBDT") ? read_binary_skeleton(files.asset, bytes)
                                                          : explore::read_json_document(files.asset)};
    for (const auto& atlas : files.atlases) {
      real.atlases.push_back(explore::read_json_document(atlas));
      add_images(atlas, real.atlases.back().tree, real);
    }
    return real;
  }

  [[nodiscard]] std::string encode(const explore::Document& document, bool for_people) const override {
    const bool is_binary = !document.tree.is_null() && !document.bytes.empty();
    return is_binary ? encode_binary_skeleton(document, for_people) : CaseKit::encode(document, for_people);
  }

 private:
  explore::TreeRules rules_{
      .measures = {"x", "y", "skX", "skY", "rotate", "skew", "scX", "scY", "length", "vertices", "slotPose",
                   "position", "spacing", "rotateOffset"},
      .kept = {"name", "version", "compatibleVersion", "armature", "type", "parent", "target", "share",
               "imagePath", "width", "height", "uvs", "triangles", "SubTexture"},
      .counted = {{"armature", "rig"},
                  {"armature/bone", "bone"},
                  {"armature/slot", "slot"},
                  {"armature/animation", "animation"}}};
};

}  // namespace
}  // namespace dragonbones_kit_parts

const explore::CaseKit& dragonbones_kit() {
  static const dragonbones_kit_parts::DragonBonesKit kit;
  return kit;
}

}  // namespace rigproof::formats
