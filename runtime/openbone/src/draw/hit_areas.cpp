#include "draw/hit_areas.h"

#include <algorithm>

#include "pose/stages.h"

namespace rigproof::openbone {

void HitAreas::collect_boxes() {
  boxes_.clear();
  box_vertices_.resize(rig_.doc.slots.size());
  for (const Index slot : rig_.pose.draw_order) {
    const model::Attachment* box = rig_.shown(slot);
    if (box == nullptr || box->kind != AttachmentKind::bounding_box || box->geometry.points.size() < 6)
      continue;
    std::vector<double>& vertices = box_vertices_[slot];
    vertices.resize(box->geometry.points.size());
    world_vertices(rig_, slot, *box, vertices.data());
    Rect extent{point_at(vertices, 0), point_at(vertices, 0)};
    for (std::size_t i = 1; i < vertices.size() / 2; ++i) {
      const Point p = point_at(vertices, i);
      extent = {{std::min(extent.min.x, p.x), std::min(extent.min.y, p.y)},
                {std::max(extent.max.x, p.x), std::max(extent.max.y, p.y)}};
    }
    boxes_.push_back({rig_.doc.slot_names.name(slot), box->name, vertices, extent});
  }
}

const model::Attachment* HitAreas::area_of(Index slot) const {
  const model::Attachment* current = rig_.attachment(slot);
  if (current != nullptr && current->kind == AttachmentKind::bounding_box) return current;
  const model::Document& doc = rig_.doc;
  for (const Index skin : {Index{0}, rig_.skin}) {
    if (skin >= doc.skins.size()) continue;
    for (const model::Skin::Entry entry : doc.skins[skin].entries) {
      if (doc.labels[entry.label].slot != slot) continue;
      const model::Attachment& candidate = doc.attachments[rig_.attachment_of_label[entry.label]];
      if (candidate.kind == AttachmentKind::bounding_box) return &candidate;
    }
  }
  return current;
}

bool HitAreas::hit(Index slot, Point point) {
  const model::Attachment* area = area_of(slot);
  if (area == nullptr || area->kind == AttachmentKind::path || !rig_.bone_active[rig_.doc.slots[slot].bone])
    return false;
  outline_.resize(area->geometry.points.size());
  world_vertices(rig_, slot, *area, outline_.data());
  if (const auto* mesh = std::get_if<model::Mesh>(&area->more)) outline_.resize(2 * std::size_t{mesh->hull});
  return polygon_contains(outline_, point);
}

}  // namespace rigproof::openbone
