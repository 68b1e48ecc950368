#include <algorithm>

#include "formats/openbone.h"
#include "inspect/inspector.h"
#include "kit/draft.h"
#include "rigproof/openbone/inspector.h"
#include "rigproof/support/files.h"
#include "suite.h"

namespace rigproof::openbone::harness {
namespace {

/// A feature and one that it cannot show without. What is needed comes later in the list.
constexpr std::array<std::array<std::string_view, 2>, 36> feature_needs{
    {{"mix-out", "cross-fade"},
     {"constraint-order", "ik-one-bone"},
     {"constraint-order", "transform-world"},
     {"constraint-timeline", "ik-one-bone"},
     {"ik-softness", "ik-two-bones"},
     {"ik-stretch", "ik-one-bone"},
     {"linked-mesh", "mesh"},
     {"deform", "mesh"},
     {"weights", "mesh"},
     {"atlas-trim", "atlas"},
     {"atlas-rotation", "atlas"},
     {"atlas-polygon", "atlas"},
     {"skin-bone", "skin"},
     {"atlas", "region"},
     {"skin", "region"},
     {"color-timeline", "region"},
     {"attachment-timeline", "region"},
     {"draw-order", "region"},
     {"clipping", "region"},
     {"dark-color", "region"},
     {"blend-mode", "region"},
     {"listener", "binding"},
     {"binding", "state-machine"},
     {"transition", "state-machine"},
     {"blend-state", "state-machine"},
     {"state-machine", "bone-timeline"},
     {"bezier", "bone-timeline"},
     {"stepped", "bone-timeline"},
     {"loop", "bone-timeline"},
     {"tracks", "bone-timeline"},
     {"cross-fade", "bone-timeline"},
     {"queue", "bone-timeline"},
     {"seek", "bone-timeline"},
     {"slider", "bone-timeline"},
     {"additive-slider", "bone-timeline"},
     {"listener", "bounding-box"}}};

json::Value* skeleton_of(explore::Case& edited) {
  return json::member(edited.asset.tree, "skeleton");
}

bool lists_id(std::span<const json::Value> things, const std::string& id) {
  return std::any_of(things.begin(), things.end(),
                     [&](const json::Value& thing) { return explore::text_at(thing, "id") == id; });
}

/// Removes one bone at a time, and hands its children and slots to its parent.
std::vector<explore::Edit> dissolve_bones(const explore::Case& whole) {
  std::vector<explore::Edit> edits;
  const json::Value* skeleton = json::member(whole.asset.tree, "skeleton");
  for (const json::Value& bone :
       skeleton != nullptr ? explore::list(*skeleton, "bones") : std::span<const json::Value>()) {
    edits.emplace_back([id = explore::text_at(bone, "id"),
                        parent = explore::text_at(bone, "parent")](explore::Case& edited) {
      json::Value& parts = *skeleton_of(edited);
      for (const auto& [things, key] : {std::pair("bones", "parent"), std::pair("slots", "bone")}) {
        for (json::Value& thing : explore::list(parts, things)) {
          if (explore::text_at(thing, key) == id)
            thing[key] = parent.empty() ? json::Value() : json::Value(parent);
        }
      }
      explore::erase_items(parts, "bones",
                           [&](const json::Value& each) { return explore::text_at(each, "id") == id; });
    });
  }
  return edits;
}

explore::TreeRules openbone_tree_rules() {
  return {.measures = {"x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY", "skewX", "skewY",
                       "length", "vertices", "points", "softness", "position", "spacing", "offsetRotation",
                       "offsetShear", "gravity", "wind"},
          // OpenBone's own runtime has no defaults for these, so a case without them would fail for another
          // reason.
          .kept = {"format",
                   "version",
                   "id",
                   "name",
                   "width",
                   "height",
                   "originX",
                   "originY",
                   "background",
                   "fps",
                   "images",
                   "src",
                   "skeleton",
                   "bones",
                   "slots",
                   "skins",
                   "attachments",
                   "events",
                   "animations",
                   "parent",
                   "length",
                   "x",
                   "y",
                   "rotation",
                   "scaleX",
                   "scaleY",
                   "shearX",
                   "shearY",
                   "inherit",
                   "bone",
                   "color",
                   "attachment",
                   "blend",
                   "type",
                   "image",
                   "uvs",
                   "triangles",
                   "vertices",
                   "hull",
                   "weight",
                   "shape",
                   "radius",
                   "fill",
                   "closed",
                   "end",
                   "frames",
                   "mode",
                   "offset",
                   "text",
                   "font",
                   "size",
                   "align",
                   "target",
                   "mix",
                   "bendPositive",
                   "mixRotate",
                   "mixTranslate",
                   "mixScale",
                   "offsetRotation",
                   "offsetX",
                   "offsetY",
                   "positionMode",
                   "spacingMode",
                   "rotateMode",
                   "position",
                   "spacing",
                   "mixX",
                   "mixY",
                   "rotate",
                   "inertia",
                   "strength",
                   "damping",
                   "mass",
                   "gravity",
                   "wind",
                   "from",
                   "to",
                   "scale",
                   "loop",
                   "additive",
                   "duration",
                   "timelines",
                   "property",
                   "keys",
                   "time",
                   "value",
                   "curve",
                   "event",
                   "int",
                   "float",
                   "string",
                   "inputs",
                   "default",
                   "layers",
                   "entry",
                   "states",
                   "speed",
                   "transitions",
                   "conditions",
                   "op",
                   "exitTime",
                   "listeners",
                   "slot",
                   "actions",
                   "scripts",
                   "code",
                   "inMin",
                   "inMax",
                   "outMin",
                   "outMax",
                   "pages",
                   "regions",
                   "page",
                   "master",
                   "muted",
                   "assets",
                   "buses",
                   "sounds",
                   "asset",
                   "bus",
                   "volume",
                   "rate",
                   "fadeIn",
                   "fadeOut"},
          .counted = {{"skeleton/bones", "bone"},
                      {"slots", "slot"},
                      {"animations", "animation"},
                      {"timelines", "timeline"},
                      {"keys", "key"}}};
}

class OpenBoneKit final : public explore::CaseKit {
 public:
  [[nodiscard]] const run::Format& format() const override { return formats::openbone(); }
  [[nodiscard]] bool native_is_yardstick() const override { return true; }

  /// Every case has a hierarchy. None has a script, so that a seed gives the same cases in every build.
  [[nodiscard]] std::vector<std::string_view> features() const override {
    std::vector<std::string_view> words;
    for (const diff::Feature& feature : inspection::features()) {
      if (feature.name != "hierarchy" && feature.name != "script") words.push_back(feature.name);
    }
    return words;
  }

  [[nodiscard]] explore::Case generate(explore::Random& random,
                                       const explore::Recipe& recipe) const override {
    explore::Words features = recipe.features;
    for (const auto& [feature, needed] : feature_needs) {
      if (features.contains(feature)) features.insert(needed);
    }
    Draft draft(random, std::move(features), recipe.boundaries);
    for (const auto part : {draft_bones, draft_constraints, draft_attachments, draft_cues, draft_machine})
      part(draft);
    return {.asset = {"rig.obone", draft.document}, .rig = "rig", .steps = draft_steps(draft)};
  }

  [[nodiscard]] const explore::TreeRules& tree_rules() const override { return rules_; }
  [[nodiscard]] std::vector<explore::Pass> passes() const override { return {dissolve_bones}; }

  /// The format skips what refers to nothing, so this only tidies what a missing bone or slot leaves behind.
  void repair(explore::Case& edited) const override {
    json::Value* parts = skeleton_of(edited);
    if (parts == nullptr) return;
    const auto is_bone = [&](const std::string& id) { return lists_id(explore::list(*parts, "bones"), id); };
    for (json::Value& bone : explore::list(*parts, "bones")) {
      if (!is_bone(explore::text_at(bone, "parent"))) bone["parent"] = nullptr;
    }
    explore::erase_items(*parts, "slots",
                         [&](const json::Value& slot) { return !is_bone(explore::text_at(slot, "bone")); });
    for (json::Value& skin : explore::list(*parts, "skins")) {
      json::Value* by_slot = json::member(skin, "attachments");
      if (by_slot == nullptr || !by_slot->is_object()) continue;
      json::erase_members(*by_slot, [&](const json::Member& each) {
        return !lists_id(explore::list(*parts, "slots"), each.first);
      });
    }
  }

  /// A binary document becomes text.
  [[nodiscard]] explore::Case read(const run::AssetFiles& files) const override {
    const std::filesystem::path path = document_behind(files.asset);
    json::Document text;
    const json::View root = text.parse(Inspector::json_text(read_file(path), path.string()), path.string());
    return {.asset = {path.stem().string() + ".obone", json::Value(root)}};
  }

 private:
  explore::TreeRules rules_ = openbone_tree_rules();
};

}  // namespace
}  // namespace rigproof::openbone::harness

namespace rigproof::formats {

const explore::CaseKit& openbone_kit() {
  static const openbone::harness::OpenBoneKit kit;
  return kit;
}

}  // namespace rigproof::formats
