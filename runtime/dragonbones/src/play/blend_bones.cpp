#include <algorithm>

#include "play/claims.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using model::Channel;

void apply_ik_key(Node& node, const Run& run, Cursor& cursor) {
  const float* key = run.animation->model->values_of(*cursor.track, cursor.head.key);
  const bool differs = (key[0] > 0) != (cursor.value[0] > 0) || key[1] * 0.01 != cursor.value[1];
  // Quirk: the weight steps from key to key, even where they tween.
  if (cursor.tweening || (differs && !node.world.meets(Defect::ik_hold_key))) {
    cursor.value[0] = key[0];
    cursor.value[1] = key[1] * 0.01;
  }
  node.iks[cursor.target] = {cursor.value[0] > 0, cursor.value[1]};
}

}  // namespace

void blend_offsets(const World& world, const Run& run, const Cursor& cursor, const Claim& property,
                   std::span<double> offsets) {
  if (cursor.track == nullptr) {
    if (property.first) std::fill(offsets.begin(), offsets.end(), 0.0);
    return;
  }
  const model::Track& track = *cursor.track;
  const Index key = cursor.head.key;
  if (key == none) return;
  const float* from = run.animation->model->values_of(track, key);
  const float* to = cursor.tweening
                        ? run.animation->model->values_of(track, key + 1 < track.key_count ? key + 1 : 0)
                        : from;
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

void blend_bone_extras(Node& node, Run& run) {
  for (Cursor& cursor : run.cursors.bone_extras) {
    if (cursor.head.phase != Phase::done) sample(node, run, cursor);
    BoneState& state = node.bones[cursor.target];
    if (cursor.channel == Channel::bone_alpha) {
      blend_alpha(node, run, cursor, node.claims.bone_alphas[cursor.target], state.alpha);
    } else if (Claim& property = node.claims.surfaces[cursor.target]; claim(node.world, property, run)) {
      SurfaceState& surface = node.surfaces[node.armature.bones[cursor.target].surface];
      blend_offsets(node.world, run, cursor, property, surface.offsets);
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
      apply_ik_key(node, run, cursor);
    } else {
      node.iks[cursor.target] = {ik.bend_positive, ik.weight};
    }
    node.bones[ik.root].stale = true;
    if (ik.tip != none) node.bones[ik.tip].stale = true;
  }
}

}  // namespace rigproof::dragonbones::play
