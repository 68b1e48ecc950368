#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

const Transform& placement_of(Node& node, Index bone) {
  BoneState& state = node.bones[bone];
  if (state.placed_stale) state.placed = decompose(node.matrices[bone], state.placed);
  state.placed_stale = false;
  return state.placed;
}

void move_to(Transform& transform, Point point) {
  transform.x = point.x;
  transform.y = point.y;
}

void flip_position(const Node& node, Transform& transform) {
  move_to(transform, {node.flip_x ? -transform.x : transform.x, node.flip_y ? -transform.y : transform.y});
}

void flip_axes(const Node& node, Transform& transform) {
  if (node.flip_x && node.flip_y) {
    transform.rotation += pi;
  } else if (node.flip_x || node.flip_y) {
    transform.rotation = node.flip_x ? pi - transform.rotation : -transform.rotation;
    transform.skew += pi;
  }
}

/// The usual case: the bone's matrix goes through its parent's.
void place_by_matrix(Node& node, Index index, bool early) {
  const model::Bone& bone = node.armature.bones[index];
  BoneState& state = node.bones[index];
  Transform& placed = state.placed;
  if (!bone.inherits_rotation) {
    const double above = placement_of(node, bone.parent).rotation;
    placed.rotation = node.flip_x && node.flip_y ? placed.rotation - (above + pi)
                      : node.flip_x              ? placed.rotation + above + pi
                      : node.flip_y              ? placed.rotation + above
                                                 : placed.rotation - above;
  }
  Matrix& matrix = node.matrices[index] = compose(node.matrices[bone.parent], to_matrix(placed));
  if (bone.inherits_translation) {
    move_to(placed, {matrix.x, matrix.y});
  } else {
    // Quirk: on this path alone, a flip does not mirror the position.
    matrix.x = placed.x;
    matrix.y = placed.y;
  }
  if (early) {
    placed = decompose(matrix, placed);
  } else {
    state.placed_stale = true;
  }
}

/// On a surface, only the position bends. The scale is that of the plain bone above.
void place_on_surface(Node& node, const model::Bone& bone, Index anchor, Transform& placed) {
  const Point point{placed.x, placed.y};
  move_to(placed, matrix_at(node, bone.parent, point).apply(point));
  if (bone.inherits_rotation) placed.rotation += node.bones[bone.parent].placed.rotation;
  const Transform& above = placement_of(node, anchor);
  placed.scale_x *= above.scale_x;
  placed.scale_y *= above.scale_y;
}

void place_unscaled(Node& node, const model::Bone& bone, Transform& placed) {
  const Matrix parent = matrix_at(node, bone.parent, {placed.x, placed.y});
  if (bone.inherits_translation) {
    move_to(placed, parent.apply({placed.x, placed.y}));
  } else {
    flip_position(node, placed);
  }
  if (!bone.inherits_rotation) return flip_axes(node, placed);

  const Transform& above = placement_of(node, bone.parent);
  double rotation = placed.rotation + above.rotation + (above.scale_x < 0 ? pi : 0);
  if (parent.determinant() < 0) {
    rotation -= placed.rotation * 2;
    // Quirk: the reflection flag counts only here, where scale is not inherited.
    if (node.flip_x != node.flip_y || bone.inherits_reflection) placed.skew += pi;
  }
  placed.rotation = rotation;
}

void place(Node& node, Index index, bool early) {
  const model::Bone& bone = node.armature.bones[index];
  if (bone.surface != none) return fit_surface(node, index);
  const Transform& pose = node.bones[index].pose;
  const Transform& setup = bone.setup;
  Transform& placed = node.bones[index].placed;
  placed = {setup.x + pose.x,
            setup.y + pose.y,
            setup.rotation + pose.rotation,
            setup.skew + pose.skew,
            setup.scale_x * pose.scale_x,
            setup.scale_y * pose.scale_y};

  const Index surface = bone.parent == none ? none : node.armature.bones[bone.parent].surface;
  if (bone.parent == none) {
    flip_position(node, placed);
    flip_axes(node, placed);
  } else if (bone.inherits_scale && surface == none) {
    return place_by_matrix(node, index, early);
  } else if (bone.inherits_scale && node.armature.surfaces[surface].anchor != none) {
    place_on_surface(node, bone, node.armature.surfaces[surface].anchor, placed);
  } else {
    place_unscaled(node, bone, placed);
  }
  node.matrices[index] = to_matrix(placed);
}

bool needs_placing(const Node& node, Index bone) {
  const Index parent = node.armature.bones[bone].parent;
  return node.bones[bone].stale || (parent != none && node.bones[parent].moved);
}

}  // namespace

// Quirk: a bone that need not be placed keeps what its constraint made of it, so a partial weight creeps on.
void place_early(Node& node, Index bone) {
  BoneState& state = node.bones[bone];
  if (state.constrained) return;
  state.constrained = true;
  if (needs_placing(node, bone)) place(node, bone, true);
  state.stale = true;
}

void solve_bones(Node& node) {
  for (Index index = 0; index < node.bones.size(); ++index) {
    const model::Bone& bone = node.armature.bones[index];
    for (const Index ik : bone.iks) solve_ik(node, ik);
    for (const Index path : bone.paths) solve_path(node, path);

    BoneState& state = node.bones[index];
    state.moved = needs_placing(node, index);
    if (state.moved && bone.surface != none) bend_surface(node, index);
    if (state.moved && !state.constrained) place(node, index, false);
    if (state.moved && bone.surface != none) node.surfaces[bone.surface].ring = node.matrices[index];
    state.stale = false;
    state.constrained = false;
  }
}

}  // namespace rigproof::dragonbones::play
