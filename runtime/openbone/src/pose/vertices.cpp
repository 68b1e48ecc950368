#include "pose/stages.h"

namespace rigproof::openbone {

Index deform_label(const Rig& rig, const model::Attachment& attachment) {
  const auto* mesh = std::get_if<model::Mesh>(&attachment.more);
  if (mesh == nullptr && attachment.kind != AttachmentKind::path &&
      attachment.kind != AttachmentKind::bounding_box) {
    return none;
  }
  if (mesh != nullptr && mesh->follows != none && rig.pose.labels[mesh->follows].deformed)
    return mesh->follows;
  return rig.pose.labels[attachment.label].deformed ? attachment.label : none;
}

void world_vertices(const Rig& rig, Index slot, const model::Attachment& attachment,
                    std::vector<double>& vertices) {
  const model::Geometry& geometry = attachment.geometry;
  const Index label = deform_label(rig, attachment);
  const std::span<const double> offsets = label == none ? std::span<const double>() : rig.deforms[label];
  const Matrix& slot_world = rig.slot_world(slot);
  vertices.resize(geometry.points.size());
  Index next_weight = 0;
  for (std::size_t x = 0, y = 1; y < vertices.size(); x += 2, y += 2) {
    const Point shift{x < offsets.size() ? offsets[x] : 0, y < offsets.size() ? offsets[y] : 0};
    Point vertex;
    if (geometry.weight_ends.empty()) {
      vertex = slot_world.apply({geometry.points[x] + shift.x, geometry.points[y] + shift.y});
    } else {
      // The same offset is added in the space of each bone.
      for (; next_weight < geometry.weight_ends[x / 2]; ++next_weight) {
        const model::Geometry::Weight& weight = geometry.weights[next_weight];
        const Point pulled = rig.world[weight.bone].apply({weight.at.x + shift.x, weight.at.y + shift.y});
        vertex = {vertex.x + pulled.x * weight.share, vertex.y + pulled.y * weight.share};
      }
    }
    vertices[x] = as_float32(vertex.x);
    vertices[y] = as_float32(vertex.y);
  }
}

}  // namespace rigproof::openbone
