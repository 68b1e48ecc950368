#pragma once

#include <cstdint>

#include "rigproof/math.h"

namespace rigproof {

enum class OffsetMode : std::uint8_t {
  /// On top of the animated pose, in the parent's space: scales are multiplied, and the rest is added.
  additive,
  /// The offset is the bone's whole pose, in the rig's space. Neither its parent nor an animation moves it.
  override,
  /// The offset is ignored.
  none,
};

/// What a game adds to a bone, as to aim it. Children follow, and constraints are solved afterwards.
struct BoneOffset {
  Point position;
  /// Radians from the x axis towards the y axis: clockwise where y points down.
  double rotation = 0;
  /// Radians by which the bone's y axis turns further than its x axis.
  double skew = 0;
  Point scale{1, 1};
  OffsetMode mode = OffsetMode::additive;

  friend bool operator==(const BoneOffset&, const BoneOffset&) = default;
};

}  // namespace rigproof
