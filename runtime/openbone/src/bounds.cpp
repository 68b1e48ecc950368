#include "rigproof/openbone/bounds.h"

#include <algorithm>

#include "maths.h"

namespace rigproof::openbone {
namespace {

Rect rect_around(Point one, Point other) {
  return {{std::min(one.x, other.x), std::min(one.y, other.y)},
          {std::max(one.x, other.x), std::max(one.y, other.y)}};
}

/// Ends included. Parallel segments never do.
bool segments_cross(Point from, Point to, Point other_from, Point other_to) {
  const auto cross = [](Point left, Point right) { return left.x * right.y - left.y * right.x; };
  const Point way = offset(from, to);
  const Point other_way = offset(other_from, other_to);
  const double area = cross(way, other_way);
  if (area == 0) return false;
  const double along = cross(offset(from, other_from), other_way) / area;
  const double along_other = cross(offset(from, other_from), way) / area;
  return along >= 0 && along <= 1 && along_other >= 0 && along_other <= 1;
}

template <class Test>
bool any_edge(std::span<const double> polygon, Test test) {
  const std::size_t count = polygon.size() / 2;
  for (std::size_t i = 0; i < count; ++i) {
    if (test(point_at(polygon, (i + count - 1) % count), point_at(polygon, i))) return true;
  }
  return false;
}

bool crosses_outline(std::span<const double> polygon, Point from, Point to) {
  return any_edge(polygon, [&](Point start, Point end) { return segments_cross(from, to, start, end); });
}

}  // namespace

bool Box::contains(Point point) const {
  return extent.overlaps({point, point}) && polygon_contains(vertices, point);
}

bool Box::touches(Point from, Point to) const {
  return extent.overlaps(rect_around(from, to)) &&
         (crosses_outline(vertices, from, to) || polygon_contains(vertices, from));
}

bool Box::overlaps(const Box& other) const {
  if (vertices.size() < 2 || other.vertices.size() < 2 || !extent.overlaps(other.extent)) return false;
  return any_edge(vertices,
                  [&](Point from, Point to) { return crosses_outline(other.vertices, from, to); }) ||
         polygon_contains(other.vertices, point_at(vertices, 0)) ||
         polygon_contains(vertices, point_at(other.vertices, 0));
}

std::optional<Rect> Bounds::extent() const {
  if (boxes.empty()) return std::nullopt;
  Rect all = boxes.front().extent;
  for (const Box& box : boxes)
    all = {rect_around(all.min, box.extent.min).min, rect_around(all.max, box.extent.max).max};
  return all;
}

const Box* Bounds::at(Point point) const {
  const auto found =
      std::find_if(boxes.begin(), boxes.end(), [&](const Box& box) { return box.contains(point); });
  return found == boxes.end() ? nullptr : &*found;
}

const Box* Bounds::along(Point from, Point to) const {
  const auto found =
      std::find_if(boxes.begin(), boxes.end(), [&](const Box& box) { return box.touches(from, to); });
  return found == boxes.end() ? nullptr : &*found;
}

std::optional<std::pair<std::size_t, std::size_t>> Bounds::overlap(const Bounds& other) const {
  for (std::size_t mine = 0; mine < boxes.size(); ++mine) {
    for (std::size_t theirs = 0; theirs < other.boxes.size(); ++theirs) {
      if (boxes[mine].overlaps(other.boxes[theirs])) return std::pair(mine, theirs);
    }
  }
  return std::nullopt;
}

}  // namespace rigproof::openbone
