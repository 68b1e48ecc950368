#include <fmt/core.h>

#include "load/loader.h"
#include "play/stages.h"
#include "rigproof/error.h"

// A node's own copies of what other armatures wear. The assets themselves never change.
namespace rigproof::dragonbones::play {
namespace {

Index keep_attachment(Node& node, model::Attachment attachment) {
  std::deque<model::Attachment>& kept = node.edit_borrowed().attachments;
  kept.push_back(std::move(attachment));
  return static_cast<Index>(node.armature.attachments.size() + kept.size() - 1);
}

Index namesake_in(Node& node, const std::string& name) {
  if (const Index own = node.armature.namesakes.find(name); own != none) return own;
  model::Names& further = node.edit_borrowed().namesakes;
  further.add(name, node.armature.namesakes.size() + further.size());
  return further.find(name);
}

model::Geometry rebound(const Node& node, const model::Armature& donor, model::Geometry geometry) {
  const auto own_bone = [&](Index bone) { return node.armature.bone_names.find(donor.bones[bone].name); };
  for (Index& bone : geometry.bones) bone = own_bone(bone);
  std::erase(geometry.bones, none);
  for (model::Weight& weight : geometry.weights) weight.bone = own_bone(weight.bone);
  for (model::Pull& pull : geometry.pulls) pull.bone = own_bone(pull.bone);
  return geometry;
}

/// The image goes through the original's transform, and keeps the point of it that lay on the bone.
void shift_corners(model::Attachment& image, const Matrix& original) {
  const Matrix from = inverse(original);
  const Matrix to = inverse(image.placement);
  const model::Rect& area = image.texture->area;
  const double left = -(-image.corners[0].x - from.x + to.x);
  const double top = -(-image.corners[0].y - from.y + to.y);
  const double right = left + (image.texture->rotated ? area.height : area.width) * image.page->scale;
  const double bottom = top + (image.texture->rotated ? area.width : area.height) * image.page->scale;
  image.corners = {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

/// The original gives the transform, and whichever of texture, geometry and box the replacement lacks.
model::Attachment combined(const model::Attachment& original, model::Attachment result) {
  if (!load::is_textured(result)) {
    result.texture = original.texture;
    result.page = original.page;
    result.corners = original.corners;
    result.uvs = original.uvs;
  } else if (result.texture && !result.shape) {
    shift_corners(result, original.placement);
  }
  if (!result.shape) {
    result.shape = original.shape;
    result.shaper = original.shaper;
    result.skinned = original.skinned;
    result.linked = original.linked;
    result.deformable = original.deformable;
  }
  if (result.shape && result.texture)
    result.uvs = load::page_uvs(*result.page, *result.texture, result.shape->uvs);
  if (!result.has_box) {
    result.has_box = original.has_box;
    result.box = original.box;
  }
  result.placement = original.placement;
  result.spline = original.spline;
  result.flaws.add(original.flaws);
  return result;
}

}  // namespace

void require_bones(const Node& node, const model::Armature& donor, std::span<const Index> attachments) {
  for (const Index index : attachments) {
    if (index == none || !donor.attachments[index].skinned) continue;
    for (const model::Weight& weight : donor.attachments[index].shape->weights) {
      const std::string& bone = donor.bones[weight.bone].name;
      if (node.armature.bone_names.find(bone) != none) continue;
      throw Error(donor.model->file,
                  fmt::format("the mesh {} is bound to the bone {}, which the rig {} lacks",
                              load::quote(donor.attachments[index].name), load::quote(bone),
                              load::quote(node.armature.name)));
    }
  }
}

Index borrow_attachment(Node& node, const model::Armature& donor, Index index) {
  if (index == none || &donor == &node.armature) return index;
  Borrowed& borrowed = node.edit_borrowed();
  const model::Attachment& source = donor.attachments[index];
  if (const auto known = borrowed.taken.find(&source); known != borrowed.taken.end()) return known->second;
  model::Attachment copy = source;
  copy.namesake = namesake_in(node, source.name);
  if (source.skinned) copy.shape = &borrowed.geometries.emplace_back(rebound(node, donor, *source.shape));
  return borrowed.taken[&source] = keep_attachment(node, std::move(copy));
}

Index combine_attachments(Node& node, Index original, Index replacement) {
  if (replacement == none || replacement == original) return original;
  if (original == none) return replacement;
  auto& known = node.edit_borrowed().combined;
  const std::pair key(original, replacement);
  if (!known.contains(key))
    known[key] = keep_attachment(node, combined(node.attachment(original), node.attachment(replacement)));
  return known[key];
}

}  // namespace rigproof::dragonbones::play
