#include "play/claims.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using model::Channel;

void mix_scale(double& result, double value, const Claim& property) {
  result = (property.first ? 1 : result) + (value - 1) * property.weight;
}

/// Two of a cursor's values. Those of an all-in-one track are its scale.
inline void mix_pair(Transform& pose, Channel channel, Point pair, const Claim& property) {
  if (channel == Channel::rotate) {
    mix(pose.rotation, pair.x, property);
    mix(pose.skew, pair.y, property);
  } else if (channel == Channel::translate) {
    mix(pose.x, pair.x, property);
    mix(pose.y, pair.y, property);
  } else if (channel == Channel::scale && property.first && property.weight == 1) {
    // A scale track alone is spared the rounding of the way through 1.
    pose.scale_x = pair.x;
    pose.scale_y = pair.y;
  } else {
    mix_scale(pose.scale_x, pair.x, property);
    mix_scale(pose.scale_y, pair.y, property);
  }
}

inline void mix_pose(BoneState& bone, const Cursor& cursor, const Claim& property) {
  bone.reposed = true;
  const auto& value = cursor.value;
  if (cursor.channel != Channel::transform)
    return mix_pair(bone.pose, cursor.channel, {value[0], value[1]}, property);
  if (cursor.track == nullptr) return;
  mix_pair(bone.pose, Channel::translate, {value[0], value[1]}, property);
  mix_pair(bone.pose, Channel::rotate, {value[2], value[3]}, property);
  mix_pair(bone.pose, Channel::transform, {value[4], value[5]}, property);
}

void blend_every_cursor(Node& node, Run& run) {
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
    mix_pose(state, cursor, property);
    if (take_change(run, cursor)) state.stale = true;
  }
}

/// Says whether the run can glide. It cannot if one track overwrites another.
bool prepare_glide(Cursors& cursors) {
  cursors.moving.clear();
  cursors.bones.clear();
  unsigned taken = 0;
  for (Index i = 0; i < cursors.transforms.size(); ++i) {
    const Cursor& cursor = cursors.transforms[i];
    if (cursors.bones.empty() || cursors.bones.back() != cursor.target) {
      cursors.bones.push_back(cursor.target);
      taken = 0;
    }
    const unsigned parts =
        cursor.channel == Channel::transform ? ~0U : 1U << static_cast<unsigned>(cursor.channel);
    if ((taken & parts) != 0) return false;
    taken |= parts;
    if (cursor.head.phase != Phase::done) cursors.moving.push_back(i);
  }
  return true;
}

/// What `blend_every_cursor` would do, without claims, and without the tracks that have had their last word.
void glide(Node& node, Run& run) {
  const Claim whole{.weight = run.share};
  const double time = run.head.time;
  const std::int32_t frame = run.frame;
  BoneState* bones = node.bones.data();
  Cursor* cursors = run.cursors.transforms.data();
  for (const Index index : run.cursors.moving) {
    Cursor& cursor = cursors[index];
    BoneState& bone = bones[cursor.target];
    if (cursor.straight && cursor.shows(frame)) {
      cursor.head.time = time;
      mix_pair(bone.pose, cursor.channel, tween_straight(cursor, time), whole);
      bone.reposed = true;
    } else if (cursor.head.phase != Phase::done && sample(node, run, cursor).refreshed) {
      mix_pose(bone, cursor, whole);
      cursor.changed = false;
    }
  }
  for (const Index bone : run.cursors.bones) bones[bone].stale = true;
}

}  // namespace

void blend_poses(Node& node, Run& run) {
  const bool alone = node.active.size() == 1 && run.fade.settled() && !run.additive;
  const Run::Glide now{run.head.phase, run.head.passes, run.share};
  if (alone && run.glide == now) return glide(node, run);
  blend_every_cursor(node, run);
  run.glide = alone && prepare_glide(run.cursors) ? std::optional(now) : std::nullopt;
}

}  // namespace rigproof::dragonbones::play
