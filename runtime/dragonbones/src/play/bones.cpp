#include <utility>

#include "play/placer.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using Awaits = BoneState::Awaits;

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

inline Transform posed(const Transform& setup, const Transform& pose) {
  return {setup.x + pose.x,       setup.y + pose.y,             setup.rotation + pose.rotation,
          setup.skew + pose.skew, setup.scale_x * pose.scale_x, setup.scale_y * pose.scale_y};
}

}  // namespace

/// The bone's matrix taken apart. Only the angles and scales are sure to be current.
inline const Transform& Placer::angles_of(Index bone) {
  BoneState& state = node_.bones[bone];
  if (state.awaits == Awaits::angles || (state.awaits == Awaits::matrix && state.placed_stale)) finish();
  if (state.placed_stale) state.placed = decompose(node_.matrices[bone], state.placed);
  state.placed_stale = false;
  return state.placed;
}

inline bool Placer::is_mirrored(Index bone) {
  const BoneState& state = node_.bones[bone];
  if (state.awaits == Awaits::matrix) {
    // The determinant will be `area * cos(skew)`, whose sign is sure unless rounding can reach it.
    const Transform& placed = state.placed;
    const double area = placed.scale_x * placed.scale_y;
    const double skew = std::abs(placed.skew);
    if (std::abs(area) > 1e-100 && std::abs(area) < 1e100 && std::abs(placed.rotation) < 1e9) {
      if (skew < 1.5) return area < 0;
      if (std::abs(skew - pi) < 1.5) return area > 0;
    }
  }
  if (state.awaits != Awaits::nothing) finish();
  return node_.matrices[bone].determinant() < 0;
}

/// The usual case: the bone's matrix will go through its parent's.
inline void Placer::begin_by_matrix(const model::Bone& bone, Transform& placed) {
  if (bone.inherits_rotation) return;
  const double above = angles_of(bone.parent).rotation;
  placed.rotation = node_.flip_x && node_.flip_y ? placed.rotation - (above + pi)
                    : node_.flip_x               ? placed.rotation + above + pi
                    : node_.flip_y               ? placed.rotation + above
                                                 : placed.rotation - above;
}

inline void Placer::inherit_angles(const model::Bone& bone, Transform& placed, bool mirrored) {
  const Transform& above = angles_of(bone.parent);
  double rotation = placed.rotation + above.rotation;
  if (above.scale_x < 0) rotation += pi;
  if (mirrored) {
    rotation -= placed.rotation * 2;
    // Quirk: the reflection flag counts only here, where scale is not inherited.
    if (node_.flip_x != node_.flip_y || bone.inherits_reflection) placed.skew += pi;
  }
  placed.rotation = rotation;
}

inline Placer::Rest Placer::begin_unscaled(const model::Bone& bone, Transform& placed) {
  if (bone.inherits_rotation) {
    inherit_angles(bone, placed, is_mirrored(bone.parent));
  } else {
    flip_axes(node_, placed);
  }
  if (bone.inherits_translation) return Rest::move_with_parent;
  flip_position(node_, placed);
  return Rest::nothing;
}

/// On a surface, only the position bends. The scale is that of the plain bone above, if there is one.
void Placer::begin_on_surface(const model::Bone& bone, Transform& placed) {
  const Point point{placed.x, placed.y};
  const Matrix facet = matrix_at(node_, bone.parent, point);
  const Index anchor = node_.armature.surfaces[node_.armature.bones[bone.parent].surface].anchor;
  if (bone.inherits_scale && anchor != none) {
    move_to(placed, facet.apply(point));
    if (bone.inherits_rotation) placed.rotation += node_.bones[bone.parent].placed.rotation;
    const Transform& above = angles_of(anchor);
    placed.scale_x *= above.scale_x;
    placed.scale_y *= above.scale_y;
    return;
  }
  bone.inherits_translation ? move_to(placed, facet.apply(point)) : flip_position(node_, placed);
  bone.inherits_rotation ? inherit_angles(bone, placed, facet.determinant() < 0) : flip_axes(node_, placed);
}

inline void Placer::enqueue(Index index, BoneState& state, Rest rest) {
  state.awaits = rest >= Rest::go_through_parent ? Awaits::angles : Awaits::matrix;
  axes_.add_axes(state.placed);
  queue_[queued_++] = {index, rest};
  if (queued_ == room) finish();
}

void Placer::begin(Index index, bool early) {
  const model::Bone& bone = node_.armature.bones[index];
  BoneState& state = node_.bones[index];
  Transform& placed = state.placed = posed(bone.setup, state.pose);
  Rest rest = Rest::nothing;
  if (bone.parent == none) {
    flip_position(node_, placed);
    flip_axes(node_, placed);
  } else if (node_.armature.bones[bone.parent].surface != none) {
    begin_on_surface(bone, placed);
  } else if (bone.inherits_scale) {
    begin_by_matrix(bone, placed);
    rest = early ? Rest::go_through_and_decompose : Rest::go_through_parent;
  } else {
    rest = begin_unscaled(bone, placed);
  }
  enqueue(index, state, rest);
}

void Placer::follow_angles(Index bone) {
  enqueue(bone, node_.bones[bone], Rest::nothing);
}

/// A short cut through `begin` for most bones. Says whether it applied.
inline bool Placer::begin_plainly(Index index, const model::Bone& bone, BoneState& state, const BoneState& parent) {
  if (!bone.plain) return false;
  if (bone.inherits_scale) {
    state.placed = posed(bone.setup, state.pose);
    enqueue(index, state, Rest::go_through_parent);
    return true;
  }
  const Transform& above = parent.placed;
  const bool upright = above.skew == 0 && above.scale_x >= 0 && above.scale_y >= 0;
  if (parent.awaits != Awaits::matrix || parent.placed_stale || !upright) return false;
  Transform placed = posed(bone.setup, state.pose);
  placed.rotation += above.rotation;
  state.placed = placed;
  enqueue(index, state, Rest::move_with_parent);
  return true;
}

// A surface stays `reposed`, since bending it also forgets who had which facet.
void Placer::place_surface(Index index, bool constrained) {
  finish();
  bend_surface(node_, index);
  if (!constrained) fit_surface(node_, index);
  node_.surfaces[node_.armature.bones[index].surface].ring = node_.matrices[index];
}

inline void Placer::visit(Index index) {
  const model::Bone& bone = node_.armature.bones[index];
  BoneState& state = node_.bones[index];
  const BoneState* parent = bone.parent == none ? nullptr : &node_.bones[bone.parent];
  const bool constrained = std::exchange(state.constrained, false);
  state.moved = std::exchange(state.stale, false) || (parent && parent->moved);
  state.replaced = state.moved && (state.reposed || (parent && parent->replaced));
  if (!state.replaced) return;
  if (bone.surface != none) return place_surface(index, constrained);
  if (constrained) return;
  state.reposed = false;
  if (parent == nullptr || !begin_plainly(index, bone, state, *parent)) begin(index, false);
}

// Quirk: a bone that need not be placed keeps what its constraint made of it, so a partial weight creeps on.
void Placer::visit_early(Index index) {
  const model::Bone& bone = node_.armature.bones[index];
  BoneState& state = node_.bones[index];
  if (state.constrained) return;
  state.constrained = true;
  if (state.stale || (bone.parent != none && node_.bones[bone.parent].moved))
    bone.surface != none ? fit_surface(node_, index) : begin(index, true);
  state.stale = state.reposed = state.replaced = true;
}

void Placer::finish() {
  if (queued_ == 0) return;
  const std::span<const Queued> queued(queue_.data(), std::exchange(queued_, 0));
  axes_.compute(node_.world.kernels);
  const model::Bone* bones = node_.armature.bones.data();
  BoneState* states = node_.bones.data();
  Matrix* matrices = node_.matrices.data();
  bool decomposes = false;
  for (const auto [index, rest] : queued) {
    BoneState& state = states[index];
    const model::Bone& bone = bones[index];
    Matrix matrix = axes_.take_matrix(state.placed);
    if (rest == Rest::move_with_parent) {
      const Point position = matrices[bone.parent].apply({matrix.x, matrix.y});
      matrix.x = position.x;
      matrix.y = position.y;
    } else if (rest != Rest::nothing) {
      matrix = compose(matrices[bone.parent], matrix);
      if (!bone.inherits_translation) {
        // Quirk: on this path alone, a flip does not mirror the position.
        matrix.x = state.placed.x;
        matrix.y = state.placed.y;
      }
      (rest == Rest::go_through_parent ? state.placed_stale : decomposes) = true;
    }
    matrices[index] = matrix;
    move_to(state.placed, {matrix.x, matrix.y});
    state.awaits = Awaits::nothing;
  }
  if (decomposes) decompose_early_bones(queued);
}

void Placer::decompose_early_bones(std::span<const Queued> queued) {
  vector::Decompositions<room> parts;
  for (const auto [index, rest] : queued) {
    if (rest == Rest::go_through_and_decompose) parts.add(node_.matrices[index]);
  }
  parts.compute(node_.world.kernels);
  for (const auto [index, rest] : queued) {
    Transform& placed = node_.bones[index].placed;
    if (rest == Rest::go_through_and_decompose) placed = parts.take(node_.matrices[index], placed);
  }
}

void place_early(Node& node, Index bone) {
  Placer placer(node);
  placer.visit_early(bone);
  placer.finish();
}

void solve_bones(Node& node) {
  Placer placer(node);
  for (const model::Wave& wave : node.armature.waves) {
    for (const Index bone : wave.bones) placer.visit(bone);
    if (!wave.iks.empty()) solve_iks(node, placer, wave.iks);
    if (wave.path == none) continue;
    placer.finish();
    solve_path(node, wave.path);
  }
  placer.finish();
}

}  // namespace rigproof::dragonbones::play
