#include "pose/spline.h"
#include "pose/stages.h"
#include "rigproof/support/scratch.h"

namespace rigproof::openbone {
namespace {

/// One stop for each bone and one for the last bone's tip, all found before any bone moves.
void find_path_stops(const Rig& rig, const model::Constraint& data, const model::ConstraintValues& values,
                     const MeasuredSpline& spline, std::span<PathStop> stops) {
  using Spacing = model::Path::Spacing;
  const auto& settings = std::get<model::Path>(data.kind);
  stops.back().bone_length = 0;
  double all_bones = 0;
  for (std::size_t i = 0; i < data.bones.size(); ++i) {
    stops[i].bone_length = rig.doc.bones[data.bones[i]].length * scale_x_of(rig.world[data.bones[i]]);
    all_bones += stops[i].bone_length;
  }

  double distance = values[model::Path::position] * (settings.position_in_percent ? spline.length() : 1);
  for (PathStop& stop : stops) {
    stop.spot = spline.at(distance, settings.constant_speed);
    double gap = values[model::Path::spacing];
    if (settings.spacing_mode == Spacing::length) gap += stop.bone_length;
    if (settings.spacing_mode >= Spacing::percent) gap *= spline.length();
    if (settings.spacing_mode == Spacing::proportional) {
      gap *= all_bones > 0 ? stop.bone_length / all_bones : 1.0 / static_cast<double>(data.bones.size());
    }
    distance += gap;
  }
}

void turn_along_path(Matrix& world, const model::Path& settings, const MeasuredSpline& spline,
                     const PathStop& stop, Point next, double weight) {
  const Point to_next = offset(origin_of(world), next);
  const bool chained = settings.rotate_mode != model::Path::Rotate::tangent && length_of(to_next) > 1e-6;
  const double angle = chained ? direction_of(to_next) : spline.angle_at(stop.spot);
  if (chained && settings.rotate_mode == model::Path::Rotate::chain_scale && stop.bone_length > 1e-6)
    scale_axes(world, mix(1, length_of(to_next) / stop.bone_length, weight), 1);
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
  const bool closed = std::get<model::Spline>(path->more).closed;
  const Scratch<double, 128> knots(path->geometry.points.size(), rig.spill.path_points);
  world_vertices(rig, data.target, *path, knots.data());
  MeasuredSpline& spline = rig.paths[std::get<model::Path>(data.kind).place];
  spline.measure(knots, closed);
  if (!(spline.length() > 1e-9)) return;
  const Scratch<PathStop, 48> stops(data.bones.size() + 1, rig.spill.path_stops);
  find_path_stops(rig, data, values, spline, stops);

  for (std::size_t i = 0; i < data.bones.size(); ++i) {
    const Index bone = data.bones[i];
    Matrix& world = rig.world[bone];
    const Pair origin{world.x, world.y};
    store(origin + (pair_of(stops[i].spot.at) - origin) * Pair{values[Value::mix_x], values[Value::mix_y]},
          &world.x);
    // As in the reference, a bone that is only moved does not keep its place through a later update.
    if (values[Value::mix_rotate] > 0) {
      turn_along_path(world, std::get<model::Path>(data.kind), spline, stops[i], stops[i + 1].spot.at,
                      values[Value::mix_rotate]);
      rig.keep_world(bone);
    }
    rig.update_below(bone);
  }
}

}  // namespace rigproof::openbone
