#include "explore/diagnostics.h"

#include <algorithm>

#include "explore/tree.h"
#include "formats/dragonbones.h"

namespace rigproof::formats {
namespace dragonbones_diagnosis {
namespace {

using explore::erasing;
using explore::number_at;
using explore::replacing;
using json::Value;

void unskew(Value& owner) {
  explore::erase_member(owner, "skew");
  if (owner.contains("skX") || owner.contains("skY")) owner["skX"] = number_at(owner, "skY");
}

void swap_skew_axes(Value& transform) {
  const double sk_x = number_at(transform, "skX");
  const double sk_y = number_at(transform, "skY");
  if (sk_x == sk_y) return;
  transform["skX"] = sk_y;
  transform["skY"] = sk_x;
}

void straighten_curve(Value& key) {
  if (!key.contains("curve")) return;
  explore::erase_member(key, "curve");
  key["tweenEasing"] = 0;
}

void straighten_easing(Value& key) {
  if (number_at(key, "tweenEasing") != 0) key["tweenEasing"] = 0;
}

void tween_held_key(Value& key) {
  const Value* easing = json::member(key, "tweenEasing");
  if (!key.contains("curve") && (easing == nullptr || easing->is_null())) key["tweenEasing"] = 0;
}

void reverse_bend(Value& constraint) {
  const Value* bend = json::member(constraint, "bendPositive");
  constraint["bendPositive"] = bend != nullptr && (*bend == Value(false) || *bend == Value("false"));
}

void swap_red_and_blue(Value& color) {
  const double red = number_at(color, "rM", 100);
  color["rM"] = number_at(color, "bM", 100);
  color["bM"] = red;
}

explore::Change negating(std::vector<std::string_view> keys) {
  return [keys = std::move(keys)](Value& object) {
    for (const std::string_view key : keys) {
      if (number_at(object, key) != 0) object[key] = -number_at(object, key);
    }
  };
}

void invert_scale(Value& owner) {
  if (const double scale = number_at(owner, "scale"); scale != 0) owner["scale"] = 1 / scale;
}

std::vector<run::AssetEdit> edits() {
  const std::vector<std::string_view> keys{"frame", "translateFrame", "rotateFrame", "scaleFrame",
                                           "colorFrame"};
  const std::vector<std::string_view> timelines{"animation/bone", "animation/slot", "ffd", "animation/ik",
                                                "timeline"};
  const std::vector<std::string_view> colors{"color", "colorFrame/value", "frame/value"};
  return {
      {"skew", "without the skew", {"transform", "rotateFrame"}, unskew},
      {"skew", "without the `skew` of rotate keys", {"rotateFrame"}, erasing({"skew"})},
      {"skew", "with `skX` and `skY` swapped", {"transform"}, swap_skew_axes},
      {"inherit-translation", "without `inheritTranslation`", {"bone"}, erasing({"inheritTranslation"})},
      {"inherit-rotation", "without `inheritRotation`", {"bone"}, erasing({"inheritRotation"})},
      {"inherit-scale", "without `inheritScale`", {"bone"}, erasing({"inheritScale"})},
      {"inherit-reflection", "without `inheritReflection`", {"bone"}, erasing({"inheritReflection"})},
      {"translate", "without the translate keys", {"bone"}, erasing({"translateFrame"})},
      {"translate", "with the y of translate keys negated", {"translateFrame"}, negating({"y"})},
      {"rotate", "without the rotate keys", {"bone"}, erasing({"rotateFrame"})},
      {"scale", "without the scale keys", {"bone"}, erasing({"scaleFrame"})},
      {"all-in-one", "without the all-in-one keys", {"bone"}, erasing({"frame"})},
      {"extra-turns", "without `clockwise` and `tweenRotate`", keys, erasing({"clockwise", "tweenRotate"})},
      {"stepped", "if held keys tween", keys, tween_held_key},
      {"easing", "with a straight line in place of the easing", keys, straighten_easing},
      {"bezier", "with a straight line in place of the curve", keys, straighten_curve},
      {"animation-scale", "without the animation's `scale`", {"animation"}, erasing({"scale"})},
      {"animation-scale", "with the animation's `scale` inverted", {"animation"}, invert_scale},
      {"timeline-scale", "without the timeline's `scale`", timelines, erasing({"scale"})},
      {"timeline-offset", "without the timeline's `offset`", timelines, erasing({"offset"})},
      {"ik", "without the IK constraints", {"armature", "animation"}, erasing({"ik"})},
      {"ik", "with the bend reversed", {"armature/ik", "ik/frame"}, reverse_bend},
      {"ik", "at an IK weight of 1", {"armature/ik", "ik/frame"}, erasing({"weight"})},
      {"ik-timeline", "without the IK keys", {"animation"}, erasing({"ik"})},
      {"path", "without the path constraints", {"armature"}, erasing({"path"})},
      {"display", "without the display keys", {"slot"}, erasing({"displayFrame"})},
      {"display", "without the slot's `displayIndex`", {"armature/slot"}, erasing({"displayIndex"})},
      {"color", "without the colour keys", {"slot"}, erasing({"colorFrame"})},
      {"color", "without the slot's own colour", {"armature/slot"}, erasing({"color"})},
      {"color", "without the alpha of colours", colors, erasing({"aM"})},
      {"color", "without the red, green and blue of colours", colors, erasing({"rM", "gM", "bM"})},
      {"color", "with red and blue swapped", colors, swap_red_and_blue},
      {"color-offset", "without the offsets", colors, erasing({"rO", "gO", "bO", "aO"})},
      {"blend-mode", "without the slot's `blendMode`", {"slot"}, erasing({"blendMode"})},
      {"z-order", "without the z-order keys", {"animation"}, erasing({"zOrder"})},
      {"z-index", "without the slots' `zIndex`", {"slot"}, erasing({"zIndex"})},
      {"alpha", "without the `alpha` of bones and slots", {"bone", "slot"}, erasing({"alpha"})},
      {"image", "without the display's `pivot`", {"display"}, erasing({"pivot"})},
      {"image", "without the display's `transform`", {"display"}, erasing({"transform"})},
      {"image", "without any region of the atlas", {""}, replacing("SubTexture", json::Array{})},
      {"trim",
       "without trimming",
       {"SubTexture"},
       erasing({"frameX", "frameY", "frameWidth", "frameHeight"})},
      {"trim", "with `frameX` and `frameY` negated", {"SubTexture"}, negating({"frameX", "frameY"})},
      {"rotated-region", "without the region's `rotated`", {"SubTexture"}, erasing({"rotated"})},
      {"atlas-scale", "without the atlas's `scale`", {""}, erasing({"scale"})},
      {"atlas-scale", "with the atlas's `scale` inverted", {""}, invert_scale},
      {"skinning", "without `slotPose`", {"display"}, replacing("slotPose", json::Array{1, 0, 0, 1, 0, 0})},
      {"deform", "without the deform keys", {"animation"}, erasing({"ffd"})},
      {"deform", "without the `offset` of deform keys", {"ffd/frame"}, erasing({"offset"})},
      {"action", "without `defaultActions`", {"armature"}, erasing({"defaultActions"})},
  };
}

/// No more than truncating in place of rounding would give.
template <int Hundredths>
bool is_within(const diff::Manifestation& seen) {
  return seen.finding.origin.error > 0 && seen.largest_error <= 0.0101 * Hundredths;
}

bool is_late(const diff::Manifestation& seen) {
  return seen.finding.lag > 0 && explore::of_events(seen);
}

bool is_fading(const diff::Manifestation& seen) {
  return std::ranges::count(seen.finding.suspects, "fade", &diff::Suspect::feature) > 0;
}

std::vector<diff::Hint> hints() {
  using explore::of_anything;
  using explore::of_events;
  using explore::of_presence;
  return {
      {"color", is_within<1>, "Keys are rounded, not truncated, to whole percent."},
      {"color-offset", is_within<100>, "Keys are rounded, not truncated, to whole numbers."},
      {"bezier", is_within<10>, "Samples are rounded, not truncated, to 1/10000."},
      {"color", is_fading, "In a fade, a colour nears its keys by the fade's progress to the fourth power."},
      {"easing", is_within<100>, "The amount is rounded, not truncated, to hundredths."},
      {"playback-event", is_late, "They are delivered after the tick in which they happen, not in the next."},
      {"display", of_presence},
      {"skin", of_anything},
      {"visibility", of_presence},
      {"borrowed-skin", of_presence},
      {"display-controller", of_presence},
      {"linked-mesh", of_anything},
      {"rotated-region", of_anything},
      {"nested", of_anything},
      {"nested-swap", of_anything},
      {"action", of_anything},
      {"listener", of_anything},
      {"reverse", of_events},
      {"seek", of_anything},
      {"speed", of_events},
      {"animation-scale", of_events},
  };
}

}  // namespace
}  // namespace dragonbones_diagnosis

const run::Diagnostics& dragonbones_diagnostics() {
  static const explore::KitDiagnostics diagnostics = [] {
    explore::KitDiagnostics all(dragonbones_kit(), dragonbones_diagnosis::edits(),
                                dragonbones_diagnosis::hints());
    all.timelines = {"translate", "rotate",  "scale",   "all-in-one", "color",   "color-offset", "alpha",
                     "deform",    "surface", "display", "z-order",    "z-index", "ik-timeline"};
    all.circumstances = {"fade",
                         "layer",
                         "weight",
                         "additive",
                         "bone-mask",
                         "blend-node",
                         "blend-1d",
                         "loop",
                         "seek",
                         "stop",
                         "reverse",
                         "speed",
                         "animation-scale",
                         "timeline-scale",
                         "timeline-offset",
                         "linear",
                         "stepped",
                         "skinning"};
    return all;
  }();
  return diagnostics;
}

}  // namespace rigproof::formats
