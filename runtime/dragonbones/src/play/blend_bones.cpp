#include <algorithm>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using model::Channel;

/// Whether the target must be recomputed.
bool take_change(const Run& run, Cursor& cursor) {
  // Quirk: in the frame in which a fade in ends, only a track whose own value changed says so.
  const bool fade_just_ended = run.fade.way == Fade::Way::neither && run.fade.phase == Phase::done;
  const bool changed = cursor.changed || !fade_just_ended;
  cursor.changed = false;
  return changed;
}

void mix(double& result, double value, const Claim& property) {
  result = property.first ? value * property.weight : result + value * property.weight;
}

void mix_scale(double& result, double value, const Claim& property) {
  result = (property.first ? 1 : result) + (value - 1) * property.weight;
}

inline void mix_pose(Transform& pose, const Cursor& cursor, const Claim& property) {
  const auto mix_pair = [&](auto with, double& first, double& second, std::size_t at) {
    with(first, cursor.value[at], property);
    with(second, cursor.value[at + 1], property);
  };
  if (cursor.channel == Channel::rotate) return mix_pair(mix, pose.rotation, pose.skew, 0);
  if (cursor.channel == Channel::translate) return mix_pair(mix, pose.x, pose.y, 0);
  if (cursor.channel == Channel::scale) return mix_pair(mix_scale, pose.scale_x, pose.scale_y, 0);
  if (cursor.track == nullptr) return;
  mix_pair(mix, pose.x, pose.y, 0);
  mix_pair(mix, pose.rotation, pose.skew, 2);
  mix_pair(mix_scale, pose.scale_x, pose.scale_y, 4);
}

/// The usual case of `blend_transforms`: a run that has faded in has the node to itself, and needs no claims.
void set_transforms(Node& node, Run& run) {
  const Claim whole{.weight = run.share};
  BoneState* bones = node.bones.data();
  Index bone = none;
  for (Cursor& cursor : run.cursors.transforms) {
    if (cursor.head.phase != Phase::done) sample(node, run, cursor);
    BoneState& state = bones[cursor.target];
    if (cursor.target != bone) state.pose = {};
    bone = cursor.target;
    mix_pose(state.pose, cursor, whole);
    cursor.changed = false;
    state.stale = true;
  }
}

void blend_transforms(Node& node, Run& run) {
  Index bone = none;
  bool has_share = false;
  for (Cursor& cursor : run.cursors.transforms) {
    if (cursor.head.phase != Phase::done) sample(node, run, cursor);
    BoneState& state = node.bones[cursor.target];
    Claim& property = node.claims.transforms[cursor.target];
    if (cursor.target != bone) {
      bone = cursor.target;
      has_share = claim(node.world, property, run);
      if (property.first) state.pose = {};
    }
    if (!has_share) continue;
    mix_pose(state.pose, cursor, property);
    if (take_change(run, cursor)) state.stale = true;
  }
}

void apply_ik_key(Node& node, Cursor& cursor) {
  const float* key = node.world.model.values_of(*cursor.track, cursor.head.key);
  const bool differs = (key[0] > 0) != (cursor.value[0] > 0) || key[1] * 0.01 != cursor.value[1];
  // Quirk: the weight steps from key to key, even where they tween.
  if (cursor.tweening || (differs && !node.world.meets(Defect::ik_hold_key))) {
    cursor.value[0] = key[0];
    cursor.value[1] = key[1] * 0.01;
  }
  node.iks[cursor.target] = {cursor.value[0] > 0, cursor.value[1]};
}

}  // namespace

bool claim(World& world, Claim& property, const Run& run) {
  if (property.tick != world.tick) {
    property = {.tick = world.tick, .layer = run.layer, .left = 1};
  } else {
    property.first = false;
    if (property.left > 0 && property.layer != run.layer) {
      property.left = property.taken >= property.left ? 0 : property.left - property.taken;
      property.layer = run.layer;
      property.taken = 0;
    }
    if (!(property.left > 0)) return false;
  }
  property.weight = run.share * property.left;
  if (!run.additive || world.meets(Defect::additive_ignored)) property.taken += property.weight;
  return true;
}

void blend_offsets(const World& world, const Cursor& cursor, const Claim& property,
                   std::span<double> offsets) {
  if (cursor.track == nullptr) {
    if (property.first) std::fill(offsets.begin(), offsets.end(), 0.0);
    return;
  }
  const model::Track& track = *cursor.track;
  const Index key = cursor.head.key;
  if (key == none) return;
  const float* from = world.model.values_of(track, key);
  const float* to =
      cursor.tweening ? world.model.values_of(track, key + 1 < track.key_count ? key + 1 : 0) : from;
  world.kernels.blend(from, to, cursor.tweening ? cursor.progress : 0, property.weight, !property.first,
                      std::min<std::size_t>(offsets.size(), track.width), offsets.data());
}

void blend_alpha(Node& node, const Run& run, Cursor& cursor, Claim& property, double& alpha) {
  if (!claim(node.world, property, run)) return;
  mix(alpha, cursor.value[0], property);
  if (!property.first) alpha = std::min(alpha, 1.0);
  if (take_change(run, cursor)) node.alpha_stale = true;
}

void blend_z_index(Node& node, const Run& run, Cursor& cursor) {
  Claim& property = node.claims.z_indices[cursor.target];
  if (!claim(node.world, property, run)) return;
  mix(node.slots[cursor.target].z_index, cursor.value[0], property);
  if (take_change(run, cursor)) node.z_index_stale = true;
}

void blend_bones(Node& node, Run& run) {
  const bool alone = node.active.size() == 1 && run.fade.settled() && !run.additive;
  alone ? set_transforms(node, run) : blend_transforms(node, run);
  for (Cursor& cursor : run.cursors.bone_extras) {
    if (cursor.head.phase != Phase::done) sample(node, run, cursor);
    BoneState& state = node.bones[cursor.target];
    if (cursor.channel == Channel::bone_alpha) {
      blend_alpha(node, run, cursor, node.claims.bone_alphas[cursor.target], state.alpha);
    } else if (Claim& property = node.claims.surfaces[cursor.target]; claim(node.world, property, run)) {
      SurfaceState& surface = node.surfaces[node.armature.bones[cursor.target].surface];
      blend_offsets(node.world, cursor, property, surface.offsets);
      if (take_change(run, cursor)) state.stale = true;
    }
  }
}

void blend_iks(Node& node, Run& run) {
  // Quirk: IK tracks ignore weights, layers and masks. The last run to speak wins.
  for (Cursor& cursor : run.cursors.iks) {
    if (cursor.head.phase == Phase::done || !sample(node, run, cursor).refreshed) continue;
    cursor.changed = false;
    const model::Ik& ik = node.armature.iks[cursor.target];
    if (cursor.track != nullptr) {
      apply_ik_key(node, cursor);
    } else {
      node.iks[cursor.target] = {ik.bend_positive, ik.weight};
    }
    node.bones[ik.root].stale = true;
    if (ik.tip != none) node.bones[ik.tip].stale = true;
  }
}

}  // namespace rigproof::dragonbones::play
