#include <algorithm>

#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

struct IkJob {
  Rig& rig;
  const model::Ik& settings;
  const model::ConstraintValues& values;
  Point goal;

  [[nodiscard]] double weight() const { return values[model::Ik::mix]; }
  [[nodiscard]] bool on(model::Ik::Value value) const { return values[value] > 0; }
  [[nodiscard]] double world_length(Index bone) const {
    return rig.doc.bones[bone].length * scale_x_of(rig.world[bone]);
  }

  /// Lengthens a bone by the constraint's share of `ratio`.
  void stretch(Index bone, double ratio) const {
    const double along = mix(1, ratio, weight());
    const double across = settings.uniform ? along : settings.volume && along > 1e-6 ? 1 / along : 1;
    scale_axes(rig.world[bone], along, across);
  }
};

/// A mirrored parent reverses the sense in which its child turns.
double handedness(const Matrix& m) {
  return m.determinant() < 0 ? -1 : 1;
}

void aim_one_bone(const IkJob& job, Index bone) {
  Rig& rig = job.rig;
  Local& local = rig.change_applied(bone);
  const Point to_goal = offset(origin_of(rig.world[bone]), job.goal);
  const double heading =
      direction_of(apply_linear(inverse_of(rig.parent_world(bone)), to_goal)) * degrees_per_radian;
  local[ch_rotation] += wrap_degrees(heading - local[ch_shear_x] - local[ch_rotation]) * job.weight();
  rig.update_world(bone);

  if (const double length = job.world_length(bone); length > 1e-6) {
    const double ratio = length_of(to_goal) / length;
    if ((ratio > 1 && job.on(model::Ik::stretch)) || (ratio < 1 && job.on(model::Ik::compress))) {
      job.stretch(bone, ratio);
      rig.keep_world(bone);
    }
  }
  rig.update_below(bone);
}

/// How far a chain of two lengths goes towards a goal at `distance`. It never quite straightens or folds.
double chain_span(double upper, double lower, double distance, double softness) {
  const double reach = upper + lower;
  const double soft = std::min(softness, reach);
  if (soft > 1e-6 && distance > reach - soft) {
    distance = reach - soft + soft * (1 - js::exp(-(distance - (reach - soft)) / soft));
  }
  return std::min(std::max(distance, std::abs(upper - lower) + 1e-4), reach - 1e-4);
}

void update_around_chain(Rig& rig, Index upper, Index lower) {
  rig.update_below(lower);
  const model::Bone& parent = rig.doc.bones[upper];
  for (Index place = parent.tree_begin + 1; place < parent.tree_end;) {
    const Index child = rig.doc.depth_first[place];
    if (child != lower) rig.update_tree(child);
    place = rig.doc.bones[child].tree_end;
  }
}

void bend_two_bones(const IkJob& job, Index upper, Index lower) {
  Rig& rig = job.rig;
  const Point base = origin_of(rig.world[upper]);
  const Point to_joint = offset(base, origin_of(rig.world[lower]));
  const Point to_goal = offset(base, job.goal);
  const double upper_length = length_of(to_joint);
  const double lower_length = job.world_length(lower);
  const double distance = length_of(to_goal);
  const double softness =
      job.values[model::Ik::softness] * std::abs(rig.doc.unit_scale * rig.placement_scale.x);
  const double span = chain_span(upper_length, lower_length, distance, softness);
  const Point heading = distance > 1e-9 ? Point{to_goal.x / distance, to_goal.y / distance} : Point{1, 0};

  const double cosine = (upper_length * upper_length + span * span - lower_length * lower_length) /
                        or_one(2 * upper_length * span);
  const double joint_angle =
      direction_of(heading) + (job.on(model::Ik::bend) ? -1 : 1) * js::acos(std::clamp(cosine, -1.0, 1.0));
  const double upper_turn = wrap_degrees((joint_angle - direction_of(to_joint)) * degrees_per_radian) *
                            handedness(rig.parent_world(upper));

  // The lower bone's turn is measured with the upper one fully turned, and only then are both weighted.
  Local& upper_pose = rig.change_applied(upper);
  const double upper_rotation = upper_pose[ch_rotation];
  upper_pose[ch_rotation] += upper_turn;
  rig.update_world(upper);
  // All else below a proper chain is updated at the end.
  rig.doc.bones[lower].parent == upper ? rig.update_world(lower) : rig.update_below(upper);
  const Point to_end =
      offset(origin_of(rig.world[lower]), {base.x + heading.x * span, base.y + heading.y * span});
  const double lower_turn =
      wrap_degrees(direction_of(to_end) * degrees_per_radian - rotation_of(rig.world[lower])) *
      handedness(rig.world[upper]);
  Local& lower_pose = rig.change_applied(lower);
  upper_pose[ch_rotation] = upper_rotation + upper_turn * job.weight();
  lower_pose[ch_rotation] += lower_turn * job.weight();
  rig.update_world(upper);
  rig.update_world(lower);

  if (job.on(model::Ik::stretch) && distance > span + 1e-9) {
    job.stretch(upper, distance / span);
    job.stretch(lower, distance / span);
    const Point joint = rig.world[upper].apply({lower_pose[ch_x], lower_pose[ch_y]});
    rig.world[lower].x = joint.x;
    rig.world[lower].y = joint.y;
    rig.keep_world(upper);
    rig.keep_world(lower);
  }
  update_around_chain(rig, upper, lower);
}

}  // namespace

void solve_ik(Rig& rig, Index constraint) {
  const model::Constraint& data = rig.doc.constraints[constraint];
  const IkJob job{rig, std::get<model::Ik>(data.kind), rig.pose.constraints[constraint],
                  origin_of(rig.world[data.target])};
  if (job.weight() <= 0) return;
  if (data.bones.size() == 1) {
    aim_one_bone(job, data.bones[0]);
  } else {
    bend_two_bones(job, data.bones[0], data.bones[1]);
  }
}

}  // namespace rigproof::openbone
