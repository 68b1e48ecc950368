#include "formats/spriter.h"
#include "kit/parts.h"
#include "rigproof/support/files.h"
#include "scml_tree.h"

namespace rigproof::formats {
namespace {

class SpriterKit final : public explore::CaseKit {
 public:
  [[nodiscard]] const run::Format& format() const override { return spriter(); }

  /// Not those that every case has, nor those that the player cannot judge.
  [[nodiscard]] std::vector<std::string_view> features() const override {
    return {"instant",         "quadratic",     "cubic",         "quartic",
            "quintic",         "bezier",        "spin",          "parent-scale",
            "negative-scale",  "alpha",         "reparenting",   "z-order",
            "shared-key-time", "late-timeline", "loop-tween",    "image-swap",
            "key-pivot",       "pivot-tween",   "character-map", "atlas",
            "placement",       "box",           "point",         "event",
            "sound",           "variable",      "tag",           "seek",
            "speed",           "loop",          "finish",        "bone-offset",
            "project-region",  "unsized-atlas"};
  }

  [[nodiscard]] explore::Case generate(explore::Random& random,
                                       const explore::Recipe& recipe) const override {
    return spriter_parts::generate_case(random, recipe);
  }

  [[nodiscard]] const explore::TreeRules& tree_rules() const override { return rules_; }

  void repair(explore::Case& edited) const override { spriter_parts::repair_refs(edited.asset.tree); }

  [[nodiscard]] explore::Case read(const run::AssetFiles& files) const override {
    const std::string bytes = read_file(files.asset);
    const std::string text = decode_text(bytes, files.asset.string());
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    explore::Case found;
    if (first != std::string::npos && text[first] == '<') {
      found.asset = {files.asset.filename().string(), spriter::tree_of_scml(bytes, files.asset.string())};
    } else {
      found.asset = explore::read_json_document(files.asset);
      explore::erase_member(found.asset.tree, "scml_version");
    }
    for (const auto& atlas : files.atlases) found.atlases.push_back(explore::read_json_document(atlas));
    spriter_parts::number_keys(found.asset.tree);
    return found;
  }

  [[nodiscard]] std::string encode(const explore::Document& document, bool for_people) const override {
    const bool is_xml = document.tree.contains("scml_version");
    return is_xml ? spriter::scml_of_tree(document.tree) : CaseKit::encode(document, for_people);
  }

 private:
  explore::TreeRules rules_{
      .measures = {"x", "y", "angle", "scale_x", "scale_y", "pivot_x", "pivot_y", "a"},
      .kept = {"scml_version", "scon_version", "id", "name", "length", "mainline", "timeline", "key",
               "z_index", "folder", "file", "width", "height", "object_type", "type", "def", "t", "aw", "ah"},
      .counted = {{"animation", "animation"}, {"timeline", "timeline"}, {"timeline/key", "key"}}};
};

}  // namespace

const explore::CaseKit& spriter_kit() {
  static const SpriterKit kit;
  return kit;
}

}  // namespace rigproof::formats
