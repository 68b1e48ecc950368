#include <bit>
#include <cstddef>
#include <cstring>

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

inline void mix_pose(const model::Model& model, BoneState& bone, const Cursor& cursor,
                     const Claim& property) {
  bone.reposed = true;
  if (cursor.track == nullptr) return;
  if (cursor.paired && !cursor.unwound)
    return mix_pair(bone.pose, cursor.channel,
                    tween_pair(&model.values[cursor.first_value], progress_of(model, cursor)), property);
  const Values value = values_of(model, cursor);
  if (cursor.channel != Channel::transform)
    return mix_pair(bone.pose, cursor.channel, {value[0], value[1]}, property);
  mix_pair(bone.pose, Channel::translate, {value[0], value[1]}, property);
  mix_pair(bone.pose, Channel::rotate, {value[2], value[3]}, property);
  mix_pair(bone.pose, Channel::transform, {value[4], value[5]}, property);
}

/// Says whether the run could glide. It cannot if one track overwrites another.
bool blend_every_cursor(Node& node, Run& run) {
  Claims& claims = claims_of(node);
  Claim* property = nullptr;
  Index bone = none;
  bool has_share = false;
  unsigned taken = 0;
  bool overwrites = false;
  for (Cursor& cursor : run.cursors.transforms) {
    if (cursor.head.phase != Phase::done) sample(node, run, cursor);
    BoneState& state = node.bones[cursor.target];
    if (property == nullptr || cursor.target != bone) {
      bone = cursor.target;
      property = &claims.transforms[bone];
      has_share = claim(node.world, claims, *property, run);
      if (property->first) state.pose = {};
      taken = 0;
    }
    const unsigned parts =
        cursor.channel == Channel::transform ? ~0U : 1U << static_cast<unsigned>(cursor.channel);
    overwrites = overwrites || (taken & parts) != 0;
    taken |= parts;
    if (!has_share) continue;
    mix_pose(*run.animation->model, state, cursor, *property);
    if (take_change(run, cursor)) state.stale = true;
  }
  return !overwrites;
}

/// Where a pose has the two values of a translate, rotate or scale track.
std::size_t pair_offset(Channel channel) {
  static_assert(offsetof(Transform, rotation) == sizeof(Point) &&
                offsetof(Transform, scale_x) == 2 * sizeof(Point));
  return (static_cast<std::size_t>(channel) - static_cast<std::size_t>(Channel::translate)) * sizeof(Point);
}

/// Says whether the cursor is now on a key whose pair it tweens. If not, it has seen to the bone.
[[gnu::noinline]] bool glide_off_pair(Node& node, const Run& run, Cursor& cursor) {
  const bool steps = run.frame == cursor.end_frame && cursor.end_frame > cursor.first_frame;
  if (steps) step_to_next_key(node, run, cursor);
  if (!steps && !sample(node, run, cursor).refreshed) return false;
  cursor.changed = false;
  if (cursor.paired) return true;
  mix_pose(*run.animation->model, node.bones[cursor.target], cursor, {.weight = 1});
  return false;
}

/// What `blend_every_cursor` would do, without claims.
void glide(Node& node, Run& run) {
  const model::Model& model = *run.animation->model;
  const float* values = model.values.data();
  const double time = run.head.time;
  const std::int32_t frame = run.frame;
  BoneState* bones = node.bones.data();
  for (Cursor& cursor : run.cursors.transforms) {
    BoneState& bone = bones[cursor.target];
    bone.stale = true;
    if (cursor.head.phase == Phase::done) continue;
    if (cursor.paired && cursor.shows(frame)) [[likely]] {
      cursor.head.time = time;
    } else if (!glide_off_pair(node, run, cursor)) {
      continue;
    }
    const Point pair = tween_pair(values + cursor.first_value, progress_of(model, cursor));
    std::byte* place = reinterpret_cast<std::byte*>(&bone.pose) + pair_offset(cursor.channel);
    // Exporters key all of a bone's tracks together, so many tween between equal values.
    const auto bits = std::bit_cast<std::array<std::uint64_t, 2>>(pair);
    if (!bone.reposed) bone.reposed = std::memcmp(place, bits.data(), sizeof bits) != 0;
    std::memcpy(place, &pair, sizeof pair);
  }
}

}  // namespace

void blend_poses(Node& node, Run& run) {
  const bool alone = node.active.size() == 1 && run.fade.settled() && !run.additive && run.share == 1;
  if (alone && run.glides && run.glide_phase == run.head.phase && run.glide_passes == run.head.passes)
    return glide(node, run);
  run.glides = (run.cursors.transforms.empty() || blend_every_cursor(node, run)) && alone;
  run.glide_phase = run.head.phase;
  run.glide_passes = run.head.passes;
}

}  // namespace rigproof::dragonbones::play
