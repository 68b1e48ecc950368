#include <algorithm>

#include "play/claims.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using model::Channel;

void apply_ik_key(Node& node, const Run& run, IkCursor& ik) {
  const Cursor& cursor = ik.cursor;
  const float* key = run.animation->model->values_of(*cursor.track, cursor.head.key);
  const bool differs = (key[0] > 0) != ik.bend_positive || key[1] * 0.01 != ik.weight;
  // Quirk: the weight steps from key to key, even where they tween.
  if (cursor.tweening || (differs && !node.world.meets(Defect::ik_hold_key))) {
    ik.bend_positive = key[0] > 0;
    ik.weight = key[1] * 0.01;
  }
  node.iks[cursor.target] = {ik.bend_positive, ik.weight};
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
  world.kernels.blend(from, to, cursor.tweening ? progress_of(*run.animation->model, cursor) : 0,
                      property.weight, !property.first, std::min<std::size_t>(offsets.size(), track.width),
                      offsets.data());
}

void blend_alpha(Node& node, const Run& run, Cursor& cursor, double& alpha) {
  Claims& claims = claims_of(node);
  Claim& property =
      (cursor.channel == Channel::bone_alpha ? claims.bone_alphas : claims.slot_alphas)[cursor.target];
  if (!claim(node.world, claims, property, run)) return;
  mix(alpha, value_of(*run.animation->model, cursor), property);
  if (!property.first) alpha = std::min(alpha, 1.0);
  if (take_change(run, cursor)) node.alpha_stale = true;
}

void blend_z_index(Node& node, const Run& run, Cursor& cursor) {
  Claims& claims = claims_of(node);
  Claim& property = claims.z_indices[cursor.target];
  if (!claim(node.world, claims, property, run)) return;
  mix(node.edit_paint().slots[cursor.target].z_index, value_of(*run.animation->model, cursor), property);
  if (take_change(run, cursor)) node.z_index_stale = true;
}

void blend_bone_extras(Node& node, const Run& run, std::span<Cursor> cursors) {
  Claims& claims = claims_of(node);
  for (Cursor& cursor : cursors) {
    if (cursor.head.phase != Phase::done) sample(node, run, cursor);
    if (cursor.channel == Channel::bone_alpha) {
      blend_alpha(node, run, cursor, node.edit_paint().bones[cursor.target].alpha);
    } else if (Claim& property = claims.surfaces[cursor.target]; claim(node.world, claims, property, run)) {
      SurfaceState& surface = node.extras.edit().surfaces[node.armature.bones[cursor.target].surface];
      blend_offsets(node.world, run, cursor, property, surface.offsets);
      if (take_change(run, cursor)) node.bones[cursor.target].stale = true;
    }
  }
}

void blend_iks(Node& node, const Run& run, std::span<IkCursor> cursors) {
  // Quirk: IK tracks ignore weights, layers and masks. The last run to speak wins.
  for (IkCursor& entry : cursors) {
    Cursor& cursor = entry.cursor;
    if (cursor.head.phase == Phase::done || !sample(node, run, cursor).refreshed) continue;
    cursor.changed = false;
    const model::Ik& ik = node.armature.iks[cursor.target];
    if (cursor.track != nullptr) {
      apply_ik_key(node, run, entry);
    } else {
      node.iks[cursor.target] = {ik.bend_positive, ik.weight};
    }
    node.bones[ik.root].stale = true;
    if (ik.tip != none) node.bones[ik.tip].stale = true;
  }
}

}  // namespace rigproof::dragonbones::play
