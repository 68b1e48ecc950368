#include <algorithm>

#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {

double Dice::seconds(double most, int frame_rate) {
  if (!recipe_.boundaries) return (2 * integer(20, static_cast<int>(most * 2048)) + 1) / 4096.0;
  if (chance(0.5)) return number(0.005, most, 3);
  return integer(1, std::max(1, static_cast<int>(most * frame_rate))) / double(frame_rate);
}

double Dice::angle(double limit) {
  return chance(0.06) ? 45.0 * integer(-3, 3) : number(-limit, limit);
}

double Dice::scale() {
  if (chance(0.002)) return 0;
  const double size = chance(0.15) ? 1 : number(0.4, 1.8);
  return chance(0.25) ? -size : size;
}

json::Array Dice::numbers(int count, double low, double high, int decimals) {
  json::Array items;
  for (int i = 0; i < count; ++i) items.emplace_back(number(low, high, decimals));
  return items;
}

json::Value Dice::transform(double reach) {
  json::Value pose = json::Object{{"x", number(-reach, reach)}, {"y", number(-reach, reach)}};
  const double rotation = chance(0.8) ? angle(179) : 0;
  const double skew = uses("skew") ? number(-60, 60) : 0;
  if (rotation != 0 || skew != 0) {
    pose["skX"] = explore::rounded(rotation + skew, 2);
    pose["skY"] = rotation;
  }
  // What a bone inherits differs only under a parent that is scaled.
  const double scaled = wants("inherit-scale") || wants("inherit-reflection") ? 0.6 : 0.3;
  if (chance(scaled)) pose["scX"] = scale();
  if (chance(scaled)) pose["scY"] = scale();
  return pose;
}

json::Value Dice::color() {
  json::Value tint = json::Object{};
  for (const char* multiplier : {"aM", "rM", "gM", "bM"}) {
    if (uses("color", 0.5)) tint[multiplier] = chance(0.1) ? 0 : number(0, 100, chance(0.8) ? 0 : 1);
  }
  for (const char* offset : {"aO", "rO", "gO", "bO"}) {
    if (uses("color-offset", 0.4)) tint[offset] = integer(-255, 255);
  }
  return tint;
}

}  // namespace rigproof::formats::dragonbones_kit_parts
