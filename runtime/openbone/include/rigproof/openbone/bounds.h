#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "rigproof/math.h"

namespace rigproof::openbone {

/// An upright rectangle, edges included.
struct Rect {
  Point min;
  Point max;

  [[nodiscard]] bool overlaps(const Rect& other) const {
    return other.min.x <= max.x && other.max.x >= min.x && other.min.y <= max.y && other.max.y >= min.y;
  }
};

/// A bounding-box attachment: a polygon in the rig's space.
struct Box {
  std::string_view slot;
  std::string_view attachment;
  /// x, y pairs.
  std::span<const double> vertices;
  Rect extent;

  /// By the even-odd rule.
  [[nodiscard]] bool contains(Point point) const;
  /// Whether the segment crosses an edge or starts inside.
  [[nodiscard]] bool touches(Point from, Point to) const;
  [[nodiscard]] bool overlaps(const Box& other) const;
};

/// The boxes that an instance shows, in draw order. The views last until the instance next changes.
struct Bounds {
  std::span<const Box> boxes;

  /// Around all of them, if there are any.
  [[nodiscard]] std::optional<Rect> extent() const;
  /// The first box that holds the point, or nullptr.
  [[nodiscard]] const Box* at(Point point) const;
  /// The first box that the segment touches, or nullptr.
  [[nodiscard]] const Box* along(Point from, Point to) const;
  /// The first pair that overlaps: an index into these boxes and one into the other's.
  [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> overlap(const Bounds& other) const;
};

}  // namespace rigproof::openbone
