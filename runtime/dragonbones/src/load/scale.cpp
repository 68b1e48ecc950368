#include "load/loader.h"

// An asset that is loaded at a scale. Floats stay floats, so only a power of two rounds as the reference
// does.
namespace rigproof::dragonbones::load {
namespace {

class Scaler {
 public:
  Scaler(model::Model& model, std::size_t embedded)
      : model_(model), embedded_(embedded), partial_(model.defects.has(Defect::partial_scale)) {}

  void scale(model::Armature& armature) const {
    scale_rect(armature.bounds);
    if (armature.canvas) scale_rect(*armature.canvas);
    for (model::Bone& bone : armature.bones) multiply(bone.setup.x, bone.setup.y, bone.length);
    for (model::Attachment& attachment : armature.attachments) scale_attachment(attachment);
    for (model::PathConstraint& path : armature.paths) {
      if (!partial_ && !path.percent_position) multiply(path.position);
      if (!partial_ && path.spacing_mode != model::PathConstraint::Spacing::percent) multiply(path.spacing);
    }
    for (const model::Animation& animation : armature.animations) {
      for (const model::Track& track : animation.bone_tracks) scale_keys(track);
      for (const model::Track& track : animation.slot_tracks) scale_keys(track);
    }
  }

  void scale(model::Geometry& geometry) const {
    for (float& number : geometry.points) multiply(number);
    for (model::Weight& weight : geometry.weights) multiply(weight.x, weight.y);
  }

 private:
  template <class... Numbers>
  void multiply(Numbers&... numbers) const {
    ((numbers = static_cast<Numbers>(numbers * model_.scale)), ...);
  }

  void scale_rect(model::Rect& rect) const { multiply(rect.x, rect.y, rect.width, rect.height); }

  void scale_attachment(model::Attachment& attachment) const {
    using Kind = model::Attachment::Kind;
    multiply(attachment.placement.x, attachment.placement.y);
    for (Point& corner : attachment.box.corners) multiply(corner.x, corner.y);
    const bool is_polygon = attachment.box.shape == BoxShape::polygon;
    if (is_polygon || !partial_) scale_rect(attachment.box.bounds);
    for (double& length : attachment.spline.lengths) {
      if (!partial_) multiply(length);
    }
    const bool embedded = attachment.region != none && model_.regions[attachment.region].page < embedded_;
    if (attachment.kind == Kind::path || (attachment.kind == Kind::box && !is_polygon) ||
        (attachment.kind == Kind::image && embedded))
      attachment.flaws.add(Defect::partial_scale);
  }

  void scale_keys(const model::Track& track) const {
    using enum model::Channel;
    const bool all_lengths =
        track.channel == translate || track.channel == deform || track.channel == surface;
    const Index lengths = all_lengths ? track.width : track.channel == transform ? 2 : 0;
    for (std::size_t key = 0; key < track.key_count; ++key) {
      for (Index i = 0; i < lengths; ++i) multiply(model_.values[track.first_value + key * track.width + i]);
    }
  }

  model::Model& model_;
  std::size_t embedded_;
  bool partial_;
};

}  // namespace

void scale_pages(model::Model& model, std::size_t embedded, double atlas_scale) {
  const double embedded_scale = model.defects.has(Defect::partial_scale) ? model.scale : 1;
  for (std::size_t i = 0; i < model.pages.size(); ++i) {
    const double given = i < embedded ? embedded_scale : atlas_scale;
    model.pages[i].scale = (given == 1 ? model.pages[i].scale : given) * model.scale;
  }
}

void scale_lengths(FileLoad& file, std::size_t embedded) {
  model::Model& model = file.model;
  const Scaler scaler(model, embedded);
  std::vector<bool> is_grid(model.geometries.size());
  for (model::Armature& armature : model.armatures) {
    scaler.scale(armature);
    for (const model::Surface& surface : armature.surfaces) is_grid[surface.geometry] = true;
    if (!armature.surfaces.empty())
      file.warnings.add("as in the reference, a scale does not reach the grid of a surface");
  }
  for (std::size_t i = 0; i < is_grid.size(); ++i) {
    if (!is_grid[i]) scaler.scale(model.geometries[i]);
  }
}

}  // namespace rigproof::dragonbones::load
