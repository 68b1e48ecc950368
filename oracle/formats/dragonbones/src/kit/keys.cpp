#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

/// The control points of one or more cubic segments from (0, 0) to (1, 1), without those two.
json::Array make_curve(Dice& dice, int segments) {
  if (segments == 1)
    return {dice.number(0, 1), dice.number(-0.4, 1.2), dice.number(0, 1), dice.number(-0.2, 1.4)};
  json::Array points;
  for (int i = 1; i < segments * 3; ++i) {
    const double middle = static_cast<double>(i) / (segments * 3);
    points.insert(points.end(), {dice.number(middle - 0.04, middle + 0.04), dice.number(-0.1, 1.1)});
  }
  return points;
}

void add_tween(Dice& dice, json::Value& key) {
  std::vector<std::string_view> kinds;
  for (const std::string_view kind : {"stepped", "linear", "easing", "bezier", "multi-bezier"}) {
    if (dice.wants(kind)) kinds.push_back(kind);
  }
  const std::string_view kind = kinds.empty() || dice.chance(0.15) ? "linear" : dice.random.pick(kinds);
  if (kind == "linear") {
    key["tweenEasing"] = 0;
  } else if (kind == "easing") {
    key["tweenEasing"] = dice.chance(0.3) ? dice.random.pick({-1, 1, 2}) : dice.number(-1, 2);
  } else if (kind != "stepped") {
    key["curve"] = make_curve(dice, kind == "bezier" ? 1 : dice.integer(2, 3));
  } else if (dice.chance(0.3)) {
    key["tweenEasing"] = nullptr;
  }
}

std::vector<int> key_lengths(Dice& dice, int duration, Keys kind) {
  if (duration == 0 || dice.chance(0.1)) return {duration};
  std::vector<int> lengths;
  for (int left = duration; left > 0; left -= lengths.back())
    lengths.push_back(lengths.size() == 2 ? left : dice.integer(1, left));
  if (dice.chance(0.07)) {
    lengths.insert(lengths.begin() + dice.random.index(lengths.size()), 0);
    // It lasts a frame after all, which delays a closing key past the end.
    if (kind == Keys::within_end) return lengths;
  }
  // The key on the last frame. Without it, a timeline tweens back to its first.
  if (lengths.size() == 1 || dice.chance(0.6)) lengths.push_back(0);
  return lengths;
}

}  // namespace

json::Array make_keys(Dice& dice, int duration, Keys kind, const KeyFiller& fill) {
  json::Array keys;
  for (const int length : key_lengths(dice, duration, kind)) {
    json::Value key = json::Object{};
    // As editors do, leave out the default.
    if (length != 1) key["duration"] = length;
    if (kind != Keys::held && (length > 0 || dice.chance(0.3))) add_tween(dice, key);
    fill(key);
    keys.push_back(std::move(key));
  }
  return keys;
}

}  // namespace rigproof::formats::dragonbones_kit_parts
