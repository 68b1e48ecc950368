#include "explore/diagnostics.h"

#include "explore/tree.h"
#include "formats/openbone.h"

namespace rigproof::formats {
namespace openbone_diagnosis {
namespace {

using explore::erasing;
using explore::where;

void straighten_curve(json::Value& key) {
  if (!explore::list(key, "curve").empty()) explore::erase_member(key, "curve");
}

void reverse_bend(json::Value& constraint) {
  const json::Value* bend = json::member(constraint, "bendPositive");
  constraint["bendPositive"] = bend != nullptr && *bend == json::Value(false);
}

/// Its timelines would be left without a target if it were removed.
void switch_off(json::Value& constraint) {
  constraint["mix"] = 0;
}

std::vector<run::AssetEdit> edits() {
  const auto inheriting = [](const char* mode) { return where("inherit", mode, erasing({"inherit"})); };
  constexpr std::string_view inherited = "if the bone inherits everything";
  return {
      {"shear", "without the shear", {"bones"}, erasing({"shearX", "shearY"})},
      {"inherit-only-translation", inherited, {"bones"}, inheriting("onlyTranslation")},
      {"inherit-no-rotation", inherited, {"bones"}, inheriting("noRotation")},
      {"inherit-no-scale", inherited, {"bones"}, inheriting("noScale")},
      {"bezier", "with a straight line in place of the curve", {"keys"}, straighten_curve},
      {"stepped", "if held keys tween", {"keys"}, where("curve", "stepped", erasing({"curve"}))},
      {"ik-one-bone", "without the IK constraints", {"ik"}, switch_off},
      {"ik-two-bones", "without the IK constraints", {"ik"}, switch_off},
      {"ik-two-bones", "with the bend reversed", {"ik"}, reverse_bend},
      {"ik-softness", "without the softness", {"ik"}, erasing({"softness"})},
      {"ik-stretch", "without `stretch` and `compress`", {"ik"}, erasing({"stretch", "compress"})},
      {"physics", "without the physics constraints", {"physics"}, switch_off},
      {"slider", "without the sliders", {"sliders"}, switch_off},
      {"constraint-order", "without `order`", {"ik", "transform", "path", "physics"}, erasing({"order"})},
      {"region", "without the region's skew", {"attachments"}, erasing({"skewX", "skewY"})},
      {"dark-color", "without the slot's dark colour", {"slots"}, erasing({"dark"})},
      {"blend-mode", "without the slot's blend mode", {"slots"}, erasing({"blend"})},
  };
}

std::vector<diff::Hint> hints() {
  using explore::of_anything;
  return {{"skin", of_anything},
          {"skin-bone", of_anything},
          {"attachment-timeline", of_anything},
          {"sequence", of_anything},
          {"atlas-trim", of_anything},
          {"atlas-polygon", of_anything},
          {"particles", of_anything},
          {"state-machine", of_anything},
          {"transition", of_anything},
          {"listener", of_anything},
          {"script", of_anything},
          {"queue", explore::of_events},
          {"blend-state", explore::of_events}};
}

}  // namespace
}  // namespace openbone_diagnosis

const run::Diagnostics& openbone_diagnostics() {
  static const explore::KitDiagnostics diagnostics(openbone_kit(), openbone_diagnosis::edits(),
                                                   openbone_diagnosis::hints());
  return diagnostics;
}

}  // namespace rigproof::formats
