#include "pose/rig.h"

#include <algorithm>
#include <utility>

#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

[[gnu::always_inline]] inline void place_bone(Rig& rig, Index bone, const Local& local, Axes& axes) {
  const Columns own = axes.follow(local);
  const bool is_root = rig.is_root(bone);
  const Matrix& parent = is_root ? rig.placement : rig.world[rig.doc.bones[bone].parent];
  world_of(parent, own, is_root ? Inherit::normal : local.inherit).store_in(rig.world[bone]);
}

/// Nullptr while the animated pose holds.
const AppliedPose* changed_pose(const Rig& rig, Index bone) {
  const Index place = rig.doc.bones[bone].constrained;
  return place != none && rig.applied_poses[place].changed ? &rig.applied_poses[place] : nullptr;
}

AppliedPose& begin_change(Rig& rig, Index bone) {
  AppliedPose& applied = rig.applied_poses[rig.doc.bones[bone].constrained];
  if (!std::exchange(applied.changed, true)) applied.local = rig.pose.bones[bone];
  return applied;
}

}  // namespace

Rig::Rig(const model::Document& document)
    : doc(document),
      pose(document.setup),
      deforms(document.labels.size()),
      axes(document.setup_axes),
      applied_poses(document.constrained_bones),
      world(document.bones.size()),
      number_inputs(document.number_inputs),
      springs(document.physics_constraints),
      paths(document.path_constraints),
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

const Local& Rig::applied(Index bone) {
  return changed_pose(*this, bone) != nullptr ? change_applied(bone) : pose.bones[bone];
}

Local Rig::applied_copy(Index bone) const {
  const AppliedPose* changed = changed_pose(*this, bone);
  if (changed == nullptr) return pose.bones[bone];
  Local local = changed->local;
  if (changed->unfitted) fit_local(local, changed->parent, changed->world, changed->fitted_as);
  return local;
}

Local& Rig::change_applied(Index bone) {
  AppliedPose& changed = begin_change(*this, bone);
  if (std::exchange(changed.unfitted, false))
    fit_local(changed.local, changed.parent, changed.world, changed.fitted_as);
  return changed.local;
}

void Rig::update_world(Index bone) {
  const bool changed = changed_pose(*this, bone) != nullptr;
  place_bone(*this, bone, changed ? change_applied(bone) : pose.bones[bone],
             changed ? applied_poses[doc.bones[bone].constrained].axes : axes[bone]);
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
  AppliedPose& changed = begin_change(*this, bone);
  changed.unfitted = true;
  changed.fitted_as = is_root(bone) ? Inherit::normal : changed.local.inherit;
  changed.world = world[bone];
  changed.parent = parent_world(bone);
}

void reset_pose(Rig& rig) {
  rig.pose = rig.doc.setup;
  rig.layerings.clear();
}

void solve(Rig& rig, double seconds) {
  apply_offsets(rig);
  if (!rig.doc.sliders.empty()) apply_sliders(rig);
  for (AppliedPose& applied : rig.applied_poses) applied.changed = applied.unfitted = false;
  for (Index bone = 0; bone < rig.world.size(); ++bone) {
    if (rig.bone_active[bone]) place_bone(rig, bone, rig.pose.bones[bone], rig.axes[bone]);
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
