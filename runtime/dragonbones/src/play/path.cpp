#include "play/spline.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using Turning = model::PathConstraint::Turning;

void place_path_points(Node& node, const model::PathConstraint& constraint, bool skinned, PathState& state) {
  const model::Geometry& geometry = node.armature.model->geometries[constraint.geometry];
  constexpr double unset = std::numeric_limits<double>::quiet_NaN();
  state.points.assign(geometry.points.size() / 2, skinned ? Point{} : Point{unset, unset});
  if (!skinned) {
    const Index bone = node.armature.slots[constraint.slot].bone;
    place_early(node, bone);
    const std::size_t count =
        node.world.meets(Defect::path_vertices) ? (state.points.size() + 1) / 2 : state.points.size();
    for (std::size_t i = 0; i < count; ++i) {
      state.points[i] = node.bones[bone].matrix.apply({geometry.points[i * 2], geometry.points[i * 2 + 1]});
    }
    return;
  }
  for (std::size_t vertex = 0, at = 0; vertex < geometry.weight_ends.size(); ++vertex) {
    Point& sum = state.points[vertex];
    for (; at < geometry.weight_ends[vertex]; ++at) {
      const model::Weight& weight = geometry.weights[at];
      place_early(node, weight.bone);
      const Point placed = node.bones[weight.bone].matrix.apply({weight.x, weight.y});
      sum = {sum.x + placed.x * weight.share, sum.y + placed.y * weight.share};
    }
  }
}

double norm(double x, double y) {
  return std::sqrt(x * x + y * y);
}

void measure_gaps(Node& node, const model::PathConstraint& constraint, PathState& state) {
  // A chain needs a station for the last bone's tip too.
  const std::size_t count = constraint.bones.size() + (constraint.turning == Turning::tangent ? 0 : 1);
  state.gaps.assign(count, constraint.spacing);
  state.bone_lengths.resize(count);
  if (constraint.turning != Turning::chain_scale &&
      constraint.spacing_mode != model::PathConstraint::Spacing::length)
    return;
  state.gaps[0] = 0;
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const Index bone = constraint.bones[i];
    place_early(node, bone);
    const double length = node.armature.bones[bone].length;
    state.bone_lengths[i] = norm(length * node.bones[bone].matrix.a, length * node.bones[bone].matrix.b);
    state.gaps[i + 1] = (length + constraint.spacing) * state.bone_lengths[i] / length;
  }
}

void turn_matrix(Matrix& m, double angle) {
  const auto [cosine, sine] = unit_vector(angle);
  m = {cosine * m.a - sine * m.b,
       sine * m.a + cosine * m.b,
       cosine * m.c - sine * m.d,
       sine * m.c + cosine * m.d,
       m.x,
       m.y};
}

void lay_bones(Node& node, const model::PathConstraint& constraint, const PathState& state) {
  const bool upright = node.bones[node.armature.slots[constraint.slot].bone].matrix.determinant() > 0;
  const double extra = constraint.extra_degrees * (upright ? radians_per_degree : -radians_per_degree);
  const bool tip_to_tail = constraint.turning == Turning::chain && constraint.extra_degrees == 0;
  Point start = state.stations[0].point;
  for (std::size_t i = 0; i < constraint.bones.size(); ++i) {
    const Index bone = constraint.bones[i];
    place_early(node, bone);
    Matrix& matrix = node.bones[bone].matrix;
    matrix.x += (start.x - matrix.x) * constraint.move_mix;
    matrix.y += (start.y - matrix.y) * constraint.move_mix;
    const Point step{state.stations[i + 1].point.x - start.x, state.stations[i + 1].point.y - start.y};
    start = state.stations[i + 1].point;
    if (constraint.turning == Turning::chain_scale) {
      const double stretch = (norm(step.x, step.y) / state.bone_lengths[i] - 1) * constraint.turn_mix + 1;
      matrix.a *= stretch;
      matrix.b *= stretch;
    }
    if (constraint.turn_mix > 0) {
      const double heading =
          constraint.turning == Turning::tangent ? state.stations[i].tangent : direction_of(step);
      const double turn = heading - direction_of({matrix.a, matrix.b}) + extra;
      if (tip_to_tail) {
        Matrix turned = matrix;
        turn_matrix(turned, turn);
        const double length = node.armature.bones[bone].length;
        start.x += (length * turned.a - step.x) * constraint.turn_mix;
        start.y += (length * turned.b - step.y) * constraint.turn_mix;
      }
      turn_matrix(matrix, (turn > pi    ? turn - 2 * pi
                           : turn < -pi ? turn + 2 * pi
                                        : turn) *
                              constraint.turn_mix);
    }
    node.bones[bone].set_matrix(matrix, decompose(matrix, node.bones[bone].placed()));
  }
}

}  // namespace

void solve_path(Node& node, Index index) {
  const model::PathConstraint& constraint = node.armature.paths[index];
  // Quirk: this is what the slot showed in the frame before, so the first pose of a new rig has no path.
  const Index shown = node.slots[constraint.slot].attachment;
  if (shown == none) return;
  const model::Attachment& path = node.attachment(shown);
  const model::Geometry& own = node.armature.model->geometries[constraint.geometry];
  if (path.shape == nullptr || path.shape->offset != own.offset) return;
  PathState& state = node.extras.edit().paths[index];
  place_path_points(node, constraint, path.skinned, state);
  measure_gaps(node, constraint, state);
  find_stations(node.world, constraint, path.spline, state);
  lay_bones(node, constraint, state);
}

}  // namespace rigproof::dragonbones::play
