#include <algorithm>
#include <cmath>

#include "play/state.h"

namespace rigproof::spriter {
namespace {

/// A Pose, with its pairs together.
struct LocalPose {
  Pair position;
  Pair scale;
  double angle;
  double alpha;

  static LocalPose of(const Pose& pose) {
    return {Pair{pose.x, pose.y}, Pair{pose.scale_x, pose.scale_y}, pose.angle, pose.alpha};
  }
};

LocalPose regular_pose(const Motion& motion, double time) {
  const LocalPose from = LocalPose::of(motion.key->pose);
  if (motion.tween == nullptr) return from;
  const Tween& change = *motion.tween;
  const double share = std::clamp((time - motion.key->time) / change.duration, 0.0, 1.0);
  return {pair_of(change.position) * share + from.position, pair_of(change.scale) * share + from.scale,
          change.angle * share + from.angle, change.alpha * share + from.alpha};
}

double turn_of(Point scale, const Defects& defects) {
  if (scale.x * scale.y > 0) [[likely]]
    return 1;
  const auto sign_of = [](double value) { return value < 0 ? -1.0 : value > 0 ? 1.0 : 0.0; };
  const double turn = sign_of(scale.x) * sign_of(scale.y);
  return turn == 0 && !defects.zero_scale ? 1 : turn;
}

/// Returns the angle.
double inherit(const LocalPose& local, const World& outer, Scaled& scaled, double& alpha) {
  const double angle = local.angle * outer.turn + outer.angle;
  const Pair scale = pair_of(outer.scaled.scale);
  alpha = local.alpha * outer.alpha;
  store(local.position * scale, &scaled.offset.x);
  store(local.scale * scale, &scaled.scale.x);
  return angle;
}

/// These two return the angle.
[[gnu::noinline, gnu::flatten]] double pose_irregular(const State& state, const Motion& motion,
                                                      const World* worlds, World& world) {
  const Part& part = state.parts[motion.part];
  LocalPose local = LocalPose::of(sample_of(state, part).pose);
  if (const BoneOffset* offset = state.offset_of(part)) {
    if (offset->mode == OffsetMode::override) {
      local = LocalPose::of({.alpha = local.alpha * worlds[world.parent].alpha});
      world.parent = 0;
    }
    local = {local.position + pair_of(offset->position), local.scale * pair_of(offset->scale),
             local.angle + offset->rotation * (180 / pi), local.alpha};
  }
  return inherit(local, worlds[world.parent], world.scaled, world.alpha);
}

[[gnu::noinline, gnu::flatten]] double pose_irregular(const State& state, Image& image, const World& outer,
                                                      Scaled& scaled, double& alpha) {
  const Sample sample = sample_of(state, state.parts[image.motion.part]);
  measure_image(state, image, sample.pivot);
  return inherit(LocalPose::of(sample.pose), outer, scaled, alpha);
}

}  // namespace

Sample sample_of(const State& state, const Part& part) {
  const Sampler sampler = state.sampler();
  Sample sample = sampler.sample(state.moment_of(part), *part.ref);
  if (state.lesser_share > 0 && part.guest == nullptr) {
    if (const Ref* other = state.lesser_refs[sample.timeline->object])
      blend_towards(sample, sampler.sample(state.lesser, *other), state.lesser_share);
  }
  return sample;
}

void pose_joints(const State& state, World* worlds, double* radians) {
  const double time = state.moment.time;
  World* world = worlds;
  *world = {{{}, {1, 1}}, 0, 0, 1, 1, Columns::of({})};
  for (const Joint& joint : state.joints) {
    const Motion& motion = joint.motion;
    (++world)->parent = motion.parent;
    const double angle = motion.key != nullptr ? inherit(regular_pose(motion, time), worlds[motion.parent],
                                                         world->scaled, world->alpha)
                                               : pose_irregular(state, motion, worlds, *world);
    world->angle = angle;
    world->turn = turn_of(world->scaled.scale, state.defects);
    *radians++ = angle * (pi / 180);
  }
}

void pose_images(State& state, const World* worlds, Scaled* images, double* radians) {
  const double time = state.moment.time;
  DrawItem* item = state.draw_list.data();
  for (Image& image : state.images) {
    const World& outer = worlds[image.motion.parent];
    double& alpha = item++->color.a;
    const double angle = image.motion.key != nullptr
                             ? inherit(regular_pose(image.motion, time), outer, *images, alpha)
                             : pose_irregular(state, image, outer, *images, alpha);
    ++images;
    *radians++ = angle * (pi / 180);
  }
}

}  // namespace rigproof::spriter
