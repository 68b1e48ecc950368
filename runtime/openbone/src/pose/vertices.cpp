#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

/// `shift_at` gives the deform offset of the point that begins at a coordinate.
template <class ShiftAt>
void place_points(const model::Geometry& geometry, const Matrix* world, Index bone, double* vertices,
                  ShiftAt shift_at) {
  if (geometry.weight_ends.empty()) {
    const Columns own = Columns::of(world[bone]);
    const std::span<const double> points = geometry.points;
    for (std::size_t x = 0; x < points.size(); x += 2)
      store_float32(own.apply(Pair{points[x], points[x + 1]} + shift_at(x)), vertices + x);
    return;
  }
  const model::Geometry::Weight* const first = geometry.weights.data();
  const model::Geometry::Weight* weight = first;
  std::size_t x = 0;
  for (const Index end : geometry.weight_ends) {
    // The same offset is added in the space of each bone.
    const Pair shift = shift_at(x);
    Pair vertex{0, 0};
    for (; weight != first + end; ++weight)
      vertex = vertex + Columns::of(world[weight->bone]).apply(pair_of(weight->at) + shift) * weight->share;
    store_float32(vertex, vertices + x);
    x += 2;
  }
}

}  // namespace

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

void world_vertices(const Rig& rig, Index slot, const model::Attachment& attachment, double* vertices) {
  const auto place = [&](auto shift_at) {
    place_points(attachment.geometry, rig.world.data(), rig.doc.slots[slot].bone, vertices, shift_at);
  };
  const Index label = deform_label(rig, attachment);
  if (label == none) return place([](std::size_t) { return Pair{0, 0}; });
  place([offsets = std::span<const double>(rig.deforms[label])](std::size_t x) {
    if (x + 1 < offsets.size()) return Pair{offsets[x], offsets[x + 1]};
    return Pair{x < offsets.size() ? offsets[x] : 0, 0};
  });
}

}  // namespace rigproof::openbone
