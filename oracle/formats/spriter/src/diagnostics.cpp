#include "explore/diagnostics.h"

#include "explore/tree.h"
#include "formats/spriter.h"

namespace rigproof::formats {
namespace spriter_diagnosis {
namespace {

using explore::erasing;

void unmirror(json::Value& pose) {
  for (const char* key : {"scale_x", "scale_y"}) {
    if (const double scale = explore::number_at(pose, key); scale < 0) pose[key] = -scale;
  }
}

void untrim(json::Value& place) {
  for (const char* key : {"x", "y"}) place[key] = 0;
}

std::vector<run::AssetEdit> edits() {
  std::vector<run::AssetEdit> all{
      {"mainline-curve", "without the curves of mainline keys", {"mainline/key"}, erasing({"curve_type"})},
      {"negative-scale", "without the signs of scales", {"bone", "object"}, unmirror},
      {"spin", "without the keys' `spin`", {"timeline/key"}, erasing({"spin"})},
      {"atlas", "without the offset of trimmed images", {"spriteSourceSize"}, untrim},
      {"project-region", "without `axoff` and `ayoff`", {"file"}, erasing({"axoff", "ayoff"})},
      {"project-region", "without `arot`", {"file"}, erasing({"arot"})},
      {"key-pivot", "without the keys' own pivots", {"object"}, erasing({"pivot_x", "pivot_y"})},
      {"default-pivot", "without the pivots of files", {"file"}, erasing({"pivot_x", "pivot_y"})},
      {"parent-scale", "without the scales of bones", {"bone"}, erasing({"scale_x", "scale_y"})},
      {"alpha", "without the alpha of bones", {"bone"}, erasing({"a"})},
      {"alpha", "without any alpha", {"bone", "object"}, erasing({"a"})},
      {"event", "without the event lines", {"animation"}, erasing({"eventline"})},
      {"sound", "without the sound lines", {"animation"}, erasing({"soundline"})}};
  for (const char* curve : {"instant", "quadratic", "cubic", "quartic", "quintic", "bezier"}) {
    all.push_back({curve,
                   "with a straight line in place of the curve",
                   {"timeline/key"},
                   explore::where("curve_type", curve, erasing({"curve_type"}))});
  }
  return all;
}

std::vector<diff::Hint> hints() {
  using explore::of_anything;
  return {{"character-map", of_anything}, {"sub-entity", of_anything}, {"blend", of_anything},
          {"atlas", of_anything},         {"image-swap", of_anything}, {"z-order", of_anything},
          {"reverse", of_anything},       {"seek", of_anything},       {"speed", of_anything},
          {"finish", of_anything},        {"loop", of_anything},       {"project-region", of_anything},
          {"unsized-atlas", of_anything}};
}

}  // namespace
}  // namespace spriter_diagnosis

const run::Diagnostics& spriter_diagnostics() {
  static const explore::KitDiagnostics diagnostics(spriter_kit(), spriter_diagnosis::edits(),
                                                   spriter_diagnosis::hints());
  return diagnostics;
}

}  // namespace rigproof::formats
