#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "rigproof/math.h"

namespace rigproof::dragonbones {

enum class BoxShape : std::uint8_t { rectangle, ellipse, polygon };

/// A bounding box as it stands. Its views last until the rig next changes.
struct BoxItem {
  /// The slot, or `slot/child` inside a nested rig.
  std::string_view name;
  BoxShape shape = BoxShape::rectangle;
  /// x, y pairs in the root rig's space: a polygon's points, or the corners of the bounds from the top left.
  std::span<const double> vertices;
};

/// Where a segment first and last crosses the outline of any box. With one crossing, both are that one.
struct SegmentHit {
  /// Whose box it crosses first.
  std::string_view slot;
  Point first;
  Point last;
  /// Unit vectors.
  Point first_normal;
  Point last_normal;
};

}  // namespace rigproof::dragonbones
