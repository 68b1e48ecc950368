#include "node_lookup.h"
#include "play/stages.h"
#include "rigproof/dragonbones/rig.h"

// The calls of Rig that list its bounding boxes, or test them for a hit.
namespace rigproof::dragonbones {
namespace {

void require_finite_point(Point point) {
  require_finite(point.x, "x");
  require_finite(point.y, "y");
}

}  // namespace

std::span<const BoxItem> Rig::boxes() {
  if (!node().world.boxes_current) play::build_boxes(*world_);
  return world_->boxes->items;
}

std::optional<std::string_view> Rig::hit(Point point) {
  return hit_among(node().draw_order, point);
}

std::optional<SegmentHit> Rig::hit(Point from, Point to) {
  return hit_among(node().draw_order, from, to);
}

bool Rig::hit_slot(std::string_view slot, Point point) {
  return hit_among(std::array{slot_named(node(), slot)}, point).has_value();
}

std::optional<SegmentHit> Rig::hit_slot(std::string_view slot, Point from, Point to) {
  return hit_among(std::array{slot_named(node(), slot)}, from, to);
}

std::optional<std::string_view> Rig::hit_among(std::span<const model::Index> slots, Point point) {
  require_finite_point(point);
  if (placement() && placement()->determinant() == 0) return std::nullopt;
  const model::Index slot =
      play::hit_point(node(), slots, placement() ? inverse(*placement()).apply(point) : point);
  return slot == model::none ? std::nullopt
                             : std::optional<std::string_view>(node_->armature.slots[slot].name);
}

std::optional<SegmentHit> Rig::hit_among(std::span<const model::Index> slots, Point from, Point to) {
  require_finite_point(from);
  require_finite_point(to);
  if (!placement()) return play::hit_segment(node(), slots, from, to);
  const Matrix& out = *placement();
  if (out.determinant() == 0) return std::nullopt;
  const Matrix in = inverse(out);
  const auto hit = play::hit_segment(node(), slots, in.apply(from), in.apply(to));
  if (!hit) return std::nullopt;
  const auto normal = [&](Point own) { return unit_vector(direction_of(apply_linear(out, own))); };
  return SegmentHit{hit->slot, out.apply(hit->first), out.apply(hit->last), normal(hit->first_normal),
                    normal(hit->last_normal)};
}

}  // namespace rigproof::dragonbones
