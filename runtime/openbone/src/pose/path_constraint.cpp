#include "pose/spline.h"
#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

/// One stop for each bone and one for the last bone's tip, all found before any bone moves.
void find_path_stops(Rig& rig, const model::Constraint& data, const model::ConstraintValues& values,
                     const MeasuredSpline& spline) {
  using Spacing = model::Path::Spacing;
  const auto& settings = std::get<model::Path>(data.kind);
  rig.path_stops.assign(data.bones.size() + 1, {});
  double all_bones = 0;
  for (std::size_t i = 0; i < data.bones.size(); ++i) {
    rig.path_stops[i].bone_length =
        rig.doc.bones[data.bones[i]].length * scale_x_of(rig.world[data.bones[i]]);
    all_bones += rig.path_stops[i].bone_length;
  }

  double distance = values[model::Path::position] * (settings.position_in_percent ? spline.length() : 1);
  for (Rig::PathStop& stop : rig.path_stops) {
    const MeasuredSpline::Spot spot = spline.at(distance, settings.constant_speed);
    stop.at = spot.at;
    stop.angle = spot.angle;
    double gap = values[model::Path::spacing];
    if (settings.spacing_mode == Spacing::length) gap += stop.bone_length;
    if (settings.spacing_mode >= Spacing::percent) gap *= spline.length();
    if (settings.spacing_mode == Spacing::proportional) {
      gap *= all_bones > 0 ? stop.bone_length / all_bones : 1.0 / static_cast<double>(data.bones.size());
    }
    distance += gap;
  }
}

void turn_along_path(Matrix& world, const model::Path& settings, const Rig::PathStop& stop, Point next,
                     double weight) {
  double angle = stop.angle;
  const Point to_next = offset(origin_of(world), next);
  if (settings.rotate_mode != model::Path::Rotate::tangent && length_of(to_next) > 1e-6) {
    angle = direction_of(to_next);
    if (settings.rotate_mode == model::Path::Rotate::chain_scale && stop.bone_length > 1e-6) {
      scale_axes(world, mix(1, length_of(to_next) / stop.bone_length, weight), 1);
    }
  }
  const double heading = (angle + settings.offset_rotation * radians_per_degree) * degrees_per_radian;
  turn_axes(world, wrap_degrees(heading - rotation_of(world)) * weight);
}

}  // namespace

void solve_path(Rig& rig, Index constraint) {
  using Value = model::Path::Value;
  const model::Constraint& data = rig.doc.constraints[constraint];
  const model::ConstraintValues& values = rig.pose.constraints[constraint];
  if (values[Value::mix_rotate] <= 0 && values[Value::mix_x] <= 0 && values[Value::mix_y] <= 0) return;
  const model::Attachment* path = rig.attachment(data.target);
  if (path == nullptr || path->kind != AttachmentKind::path) return;
  world_vertices(rig, data.target, *path, rig.path_points);
  const MeasuredSpline spline(rig.path_points, std::get<model::Spline>(path->more).closed, rig.path_lengths);
  if (!(spline.length() > 1e-9)) return;
  find_path_stops(rig, data, values, spline);

  for (std::size_t i = 0; i < data.bones.size(); ++i) {
    const Index bone = data.bones[i];
    Matrix& world = rig.world[bone];
    world.x = mix(world.x, rig.path_stops[i].at.x, values[Value::mix_x]);
    world.y = mix(world.y, rig.path_stops[i].at.y, values[Value::mix_y]);
    // As in the reference, a bone that is only moved does not keep its place through a later update.
    if (values[Value::mix_rotate] > 0) {
      turn_along_path(world, std::get<model::Path>(data.kind), rig.path_stops[i], rig.path_stops[i + 1].at,
                      values[Value::mix_rotate]);
      rig.keep_world(bone);
    }
    rig.update_below(bone);
  }
}

}  // namespace rigproof::openbone
