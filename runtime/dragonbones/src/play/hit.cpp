#include <algorithm>
#include <utility>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

struct Crossing {
  Point point;
  /// An angle.
  double normal = 0;
};

/// The first and the last. Where there is one, the second has the same point and the opposite normal.
using Crossings = std::optional<std::pair<Crossing, Crossing>>;

Crossings only(const Crossing& crossing) {
  return {{crossing, {crossing.point, crossing.normal + pi}}};
}

bool between(double value, double a, double b) {
  return (value >= a && value <= b) || (value >= b && value <= a);
}

enum Side : std::uint8_t { above = 1, below = 2, right_of = 4, left_of = 8 };

/// Cuts a segment down to a rectangle, one side at a time. An end that was outside gets that side's normal.
Crossings clip(const model::Rect& bounds, Point from, Point to) {
  const Point least{bounds.x, bounds.y};
  const Point most{bounds.x + bounds.width, bounds.y + bounds.height};
  const auto sides = [&](Point p) {
    return (p.x < least.x  ? left_of
            : p.x > most.x ? right_of
                           : 0) |
           (p.y < least.y  ? above
            : p.y > most.y ? below
                           : 0);
  };
  Crossing a{from};
  Crossing b{to};
  // Four cuts are enough; rounding at a corner could ask for more without end.
  for (int cuts = 0; cuts < 8 && (sides(a.point) & sides(b.point)) == 0; ++cuts) {
    Crossing& end = sides(a.point) != 0 ? a : b;
    const int outside = sides(end.point);
    if (outside == 0) return {{a, b}};
    const Point p = a.point;
    const Point span{b.point.x - p.x, b.point.y - p.y};
    if ((outside & (above | below)) != 0) {
      const double y = outside & above ? least.y : most.y;
      end = {{p.x + span.x * (y - p.y) / span.y, y}, outside & above ? -pi / 2 : pi / 2};
    } else {
      const double x = outside & left_of ? least.x : most.x;
      end = {{x, p.y + span.y * (x - p.x) / span.x}, outside & left_of ? pi : 0};
    }
  }
  return std::nullopt;
}

Crossings cross_rectangle(const model::Rect& bounds, Point from, Point to) {
  const auto inside = [&](Point p) {
    return std::abs(p.x) < bounds.width / 2 && std::abs(p.y) < bounds.height / 2;
  };
  const Crossings clipped = inside(from) && inside(to) ? std::nullopt : clip(bounds, from, to);
  if (clipped && inside(from)) {
    const Crossing& way_out = clipped->second;
    return {{{way_out.point, way_out.normal + pi}, way_out}};
  }
  return clipped && inside(to) ? only(clipped->first) : clipped;
}

Crossings cross_ellipse(const model::Rect& bounds, Point from, Point to) {
  // Stretched by `aspect` along y, it is a circle.
  const double radius = bounds.width / 2;
  const double aspect = bounds.width / bounds.height;
  const Point start{from.x, from.y * aspect};
  const Point span{to.x - start.x, to.y * aspect - start.y};
  const double length = std::sqrt(span.x * span.x + span.y * span.y);
  const Point way{span.x / length, span.y / length};
  const double nearest = -start.x * way.x - start.y * way.y;
  const double half_chord =
      std::sqrt(radius * radius - (start.x * start.x + start.y * start.y) + nearest * nearest);
  const auto at = [&](double distance) {
    const Point point{start.x + distance * way.x, (start.y + distance * way.y) / aspect};
    return Crossing{point, direction_of({point.x, point.y * aspect * aspect})};
  };
  const bool enters = between(nearest - half_chord, 0, length);
  const bool leaves = between(nearest + half_chord, 0, length);
  if (enters && leaves) return {{at(nearest - half_chord), at(nearest + half_chord)}};
  return enters || leaves ? only(at(enters ? nearest - half_chord : nearest + half_chord)) : std::nullopt;
}

Crossings cross_polygon(const model::Box& box, Point from, Point to) {
  if (box.corners.empty() || !clip(box.bounds, from, to)) return std::nullopt;
  // Quirk: lines along an axis are tilted a little, and the points found are off by as much.
  const auto tilt = [](Point start, Point end, double by) {
    return Point{start.x == end.x ? end.x + by : start.x, start.y == end.y ? end.y + by : start.y};
  };
  from = tilt(from, to, 0.000001);
  const Point back{from.x - to.x, from.y - to.y};
  const double moment = from.x * to.y - from.y * to.x;
  const auto distance = [&](const Crossing& crossing) { return std::abs(crossing.point.x - from.x); };
  std::pair<Crossing, Crossing> found;
  int count = 0;
  Point previous = box.corners.back();
  for (const Point end : box.corners) {
    const Point start = tilt(std::exchange(previous, end), end, 0.0001);
    const Point edge{start.x - end.x, start.y - end.y};
    const double edge_moment = start.x * end.y - start.y * end.x;
    const double divisor = back.x * edge.y - back.y * edge.x;
    const Point p{(moment * edge.x - back.x * edge_moment) / divisor,
                  (moment * edge.y - back.y * edge_moment) / divisor};
    if (!between(p.x, start.x, end.x) || !between(p.y, start.y, end.y) || !between(p.x, from.x, to.x) ||
        !between(p.y, from.y, to.y)) {
      continue;
    }
    const Crossing crossing{p, direction_of({-edge.x, -edge.y}) - pi / 2};
    if (count == 0 || distance(crossing) < distance(found.first)) found.first = crossing;
    if (count == 0 || distance(crossing) > distance(found.second)) found.second = crossing;
    ++count;
  }
  return count == 0 ? std::nullopt : count == 1 ? only(found.first) : found;
}

bool polygon_holds(World& world, const model::Box& box, Point p) {
  bool inside = false;
  for (std::size_t i = 0; i < box.corners.size(); ++i) {
    const Point a = box.corners[(i == 0 ? box.corners.size() : i) - 1];
    const Point b = box.corners[i];
    if ((a.y < p.y) != (b.y < p.y) && (p.y - b.y) * (a.x - b.x) / (a.y - b.y) + b.x < p.x) inside = !inside;
  }
  const bool cut_off = p.x > box.bounds.width || p.y > box.bounds.height;
  return inside && !(cut_off && world.meets(Defect::polygon_bounds));
}

bool box_holds(World& world, const model::Box& box, Point p) {
  if (box.shape == BoxShape::polygon) return polygon_holds(world, box, p);
  const double radius = box.bounds.width / 2;
  if (!(std::abs(p.x) <= radius && std::abs(p.y) <= box.bounds.height / 2)) return false;
  const double y = p.y * (box.bounds.width / box.bounds.height);
  return box.shape == BoxShape::rectangle || std::sqrt(p.x * p.x + y * y) <= radius;
}

Matrix box_matrix(Node& node, Index index) {
  SlotState& slot = node.slots[index];
  const Matrix fresh = slot_matrix(node, index);
  if (slot.follows_bone) return fresh;
  if (slot.matrix_stale || (fresh != slot.extras->matrix && !node.world.meets(Defect::stale_box)))
    slot.extras.edit().matrix = fresh;
  slot.matrix_stale = false;
  return slot.extras->matrix;
}

// Quirk: a normal goes through the matrix as any direction does, so uneven scale tilts it.
Point normal_in_rig(const Matrix& matrix, double angle) {
  return unit_vector(direction_of(apply_linear(matrix, unit_vector(angle))));
}

}  // namespace

const model::Box* box_of(const Node& node, Index slot) {
  const Index index = node.slots[slot].attachment;
  const bool is_box = index != none && node.attachment(index).has_box;
  return is_box ? &node.attachment(index).box : nullptr;
}

Index hit_point(Node& node, std::span<const Index> slots, Point point) {
  for (const Index slot : slots) {
    const model::Box* box = box_of(node, slot);
    if (box && box_holds(node.world, *box, inverse(box_matrix(node, slot)).apply(point))) return slot;
  }
  return none;
}

std::optional<SegmentHit> hit_segment(Node& node, std::span<const Index> slots, Point from, Point to) {
  const auto across = [&](Point p) { return std::abs(p.x - from.x); };
  const auto along = [&](Point p) { return from.x == to.x ? std::abs(p.y - from.y) : across(p); };
  std::optional<SegmentHit> hit;
  for (const Index slot : slots) {
    const model::Box* box = box_of(node, slot);
    if (box == nullptr) continue;
    const Matrix& matrix = box_matrix(node, slot);
    const Point a = inverse(matrix).apply(from);
    const Point b = inverse(matrix).apply(to);
    const Crossings crossings = box->shape == BoxShape::rectangle ? cross_rectangle(box->bounds, a, b)
                                : box->shape == BoxShape::ellipse ? cross_ellipse(box->bounds, a, b)
                                                                  : cross_polygon(*box, a, b);
    if (!crossings) continue;
    const SegmentHit own{node.armature.slots[slot].name, matrix.apply(crossings->first.point),
                         matrix.apply(crossings->second.point),
                         normal_in_rig(matrix, crossings->first.normal),
                         normal_in_rig(matrix, crossings->second.normal)};
    if (!hit) hit = own;
    if (along(own.first) < along(hit->first))
      hit = {own.slot, own.first, hit->last, own.first_normal, hit->last_normal};
    bool further = along(own.last) > along(hit->last);
    if (further != (across(own.last) > across(hit->last)) && node.world.meets(Defect::vertical_hit))
      further = !further;
    if (further) hit = {hit->slot, hit->first, own.last, hit->first_normal, own.last_normal};
  }
  return hit;
}

}  // namespace rigproof::dragonbones::play
