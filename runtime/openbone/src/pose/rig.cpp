#include "pose/rig.h"

#include <algorithm>

#include "pose/stages.h"

namespace rigproof::openbone {

Rig::Rig(const model::Document& document)
    : doc(document),
      pose(document.setup),
      deforms(document.labels.size()),
      applied(document.setup.bones),
      world(document.bones.size()),
      number_inputs(document.number_inputs),
      springs(document.constraints.size()),
      particles(document) {
  set_skin(none);
  // This also starts the springs, at rest in the setup pose.
  solve(*this, 0);
}

void Rig::set_skin(Index index) {
  skin = index;
  attachment_of_label.assign(doc.labels.size(), none);
  bone_active.clear();
  constraint_active.clear();
  for (const model::Bone& bone : doc.bones) bone_active.push_back(!bone.skin_only);
  for (const model::Constraint& constraint : doc.constraints)
    constraint_active.push_back(!constraint.skin_only);

  for (const Index layer : {Index{0}, skin}) {
    if (layer >= doc.skins.size()) continue;
    for (const model::Skin::Entry entry : doc.skins[layer].entries)
      attachment_of_label[entry.label] = entry.attachment;
  }
  if (skin != none) {
    for (const Index bone : doc.skins[skin].bones) bone_active[bone] = true;
    for (const Index constraint : doc.skins[skin].constraints) constraint_active[constraint] = true;
  }

  const auto is_off = [this](Index bone) { return bone != none && !bone_active[bone]; };
  for (Index bone = 0; bone < doc.bones.size(); ++bone) {
    if (is_off(doc.bones[bone].parent)) bone_active[bone] = false;
  }
  for (const Index constraint : doc.solve_order) {
    const model::Constraint& data = doc.constraints[constraint];
    const Index target =
        std::holds_alternative<model::Path>(data.kind) ? doc.slots[data.target].bone : data.target;
    if (is_off(target) || std::any_of(data.bones.begin(), data.bones.end(), is_off))
      constraint_active[constraint] = false;
  }
}

const model::Attachment* Rig::attachment(Index slot) const {
  const Index label = pose.slots[slot].label;
  if (label >= attachment_of_label.size() || attachment_of_label[label] == none) return nullptr;
  return &doc.attachments[attachment_of_label[label]];
}

const model::Attachment* Rig::shown(Index slot) const {
  return bone_active[doc.slots[slot].bone] ? attachment(slot) : nullptr;
}

bool Rig::is_root(Index bone) const {
  return doc.bones[bone].parent == none || (!offsets.empty() && offsets[bone].mode == OffsetMode::override);
}

const Matrix& Rig::parent_world(Index bone) const {
  return is_root(bone) ? placement : world[doc.bones[bone].parent];
}

void Rig::update_world(Index bone) {
  const Inherit inherit = is_root(bone) ? Inherit::normal : applied[bone].inherit;
  world[bone] = world_of(parent_world(bone), applied[bone], inherit);
}

void Rig::update_below(Index bone) {
  for (Index place = doc.bones[bone].tree_begin + 1; place < doc.bones[bone].tree_end; ++place) {
    if (const Index below = doc.depth_first[place]; bone_active[below]) update_world(below);
  }
}

void Rig::update_tree(Index bone) {
  if (!bone_active[bone]) return;
  update_world(bone);
  update_below(bone);
}

void Rig::keep_world(Index bone) {
  const Inherit inherit = is_root(bone) ? Inherit::normal : applied[bone].inherit;
  fit_local(applied[bone], parent_world(bone), world[bone], inherit);
}

void reset_pose(Rig& rig) {
  rig.pose = rig.doc.setup;
  rig.layerings.clear();
}

void solve(Rig& rig, double seconds) {
  apply_offsets(rig);
  apply_sliders(rig);
  for (Index bone = 0; bone < rig.world.size(); ++bone) {
    if (!rig.bone_active[bone]) continue;
    rig.applied[bone] = rig.pose.bones[bone];
    rig.update_world(bone);
  }
  for (const Index constraint : rig.doc.solve_order) {
    if (!rig.constraint_active[constraint]) continue;
    const auto& kind = rig.doc.constraints[constraint].kind;
    if (std::holds_alternative<model::Ik>(kind)) solve_ik(rig, constraint);
    if (std::holds_alternative<model::Transform>(kind)) solve_transform(rig, constraint);
    if (std::holds_alternative<model::Path>(kind)) solve_path(rig, constraint);
    if (std::holds_alternative<model::Physics>(kind)) solve_physics(rig, constraint, seconds);
  }
}

}  // namespace rigproof::openbone
