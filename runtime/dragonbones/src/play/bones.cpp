#include <utility>

#include "play/placer.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using vector::Link;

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
  return {setup.x + pose.x,
          setup.y + pose.y,
          setup.rotation + pose.rotation,
          setup.skew + pose.skew,
          setup.scale_x * pose.scale_x,
          setup.scale_y * pose.scale_y};
}

}  // namespace

/// The bone's matrix taken apart. Only the angles and scales are sure to be current.
const Transform& Placer::angles_of(Index bone) {
  BoneState& state = states_[bone];
  if (state.queued_in == node_.batch && (state.composed || state.placed_stale)) finish();
  if (state.placed_stale) state.placed = decompose(matrices_[bone], state.placed);
  state.placed_stale = false;
  return state.placed;
}

bool Placer::is_mirrored(Index bone) {
  const BoneState& state = states_[bone];
  if (state.queued_in == node_.batch) {
    // The determinant will be `area * cos(skew)`, whose sign is sure unless rounding can reach it.
    const Transform& placed = state.placed;
    const double area = placed.scale_x * placed.scale_y;
    const double skew = std::abs(placed.skew);
    if (!state.composed && std::abs(area) > 1e-100 && std::abs(area) < 1e100 &&
        std::abs(placed.rotation) < 1e9) {
      if (skew < 1.5) return area < 0;
      if (std::abs(skew - pi) < 1.5) return area > 0;
    }
    finish();
  }
  return matrices_[bone].determinant() < 0;
}

/// Whether it is plain to see that the bone's angles are current, and that it passes on nothing but its
/// rotation.
inline bool Placer::is_upright(Index bone) const {
  const BoneState& state = states_[bone];
  const Transform& placed = state.placed;
  if (state.placed_stale || !(placed.scale_x >= 0)) return false;
  if (state.queued_in != node_.batch) return matrices_[bone].determinant() >= 0;
  return !state.composed && placed.scale_y >= 0 && std::abs(placed.skew) < 1.5 &&
         std::abs(placed.rotation) < 1e9;
}

void Placer::inherit_angles(const model::Bone& bone, Transform& placed, bool mirrored) {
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

/// On a surface, only the position bends. The scale is that of the plain bone above, if there is one.
void Placer::adjust_on_surface(const model::Bone& bone, Transform& placed) {
  if (states_[bone.parent].queued_in == node_.batch) finish();
  const Point point{placed.x, placed.y};
  const Matrix facet = matrix_at(node_, bone.parent, point);
  const Index anchor = node_.armature.surfaces[bones_[bone.parent].surface].anchor;
  if (bone.inherits_scale && anchor != none) {
    move_to(placed, facet.apply(point));
    if (bone.inherits_rotation) placed.rotation += states_[bone.parent].placed.rotation;
    const Transform& above = angles_of(anchor);
    placed.scale_x *= above.scale_x;
    placed.scale_y *= above.scale_y;
    return;
  }
  bone.inherits_translation ? move_to(placed, facet.apply(point)) : flip_position(node_, placed);
  bone.inherits_rotation ? inherit_angles(bone, placed, facet.determinant() < 0) : flip_axes(node_, placed);
}

/// Applies the flips and the inherit flags, and says what is left for the parent's matrix to do.
Link Placer::adjust(const model::Bone& bone, Transform& placed) {
  if (bone.overridden) placed = bone.setup;
  if (bone.parent == none || bone.overridden) {
    flip_position(node_, placed);
    flip_axes(node_, placed);
    return Link::none;
  }
  if (bones_[bone.parent].surface != none) {
    adjust_on_surface(bone, placed);
    return Link::none;
  }
  if (!bone.inherits_scale) {
    bone.inherits_rotation ? inherit_angles(bone, placed, is_mirrored(bone.parent))
                           : flip_axes(node_, placed);
    if (!bone.inherits_translation) flip_position(node_, placed);
    return bone.inherits_translation ? Link::position : Link::none;
  }
  if (!bone.inherits_rotation) {
    const double above = angles_of(bone.parent).rotation;
    placed.rotation = node_.flip_x && node_.flip_y ? placed.rotation - (above + pi)
                      : node_.flip_x               ? placed.rotation + above + pi
                      : node_.flip_y               ? placed.rotation + above
                                                   : placed.rotation - above;
  }
  // Quirk: on this path alone, a flip does not mirror a position that is not inherited.
  return bone.inherits_translation ? Link::whole : Link::axes;
}

inline void Placer::enqueue(Index index, Index parent, Link link) {
  BoneState& state = states_[index];
  state.composed = link >= Link::axes;
  state.queued_in = node_.batch;
  const double skew = state.placed.skew;
  axes_.add_axes(state.placed.rotation, skew);
  queue_[queued_++] = {&state.placed, matrices_ + parent, matrices_ + index, link, skew != 0};
  if (queued_ == room) finish();
}

[[gnu::always_inline]] inline void Placer::begin(Index index, bool early) {
  const model::Bone& bone = bones_[index];
  BoneState& state = states_[index];
  state.placed = posed(bone.setup, state.pose);
  Link link = Link::whole;
  if (bone.plain && !bone.inherits_scale && is_upright(bone.parent)) {
    state.placed.rotation += states_[bone.parent].placed.rotation;
    link = Link::position;
  } else if (!bone.plain || !bone.inherits_scale) {
    link = adjust(bone, state.placed);
  }
  if (link >= Link::axes && early) early_[early_count_++] = index;
  if (link >= Link::axes && !early) state.placed_stale = true;
  enqueue(index, link == Link::none ? index : bone.parent, link);
}

void Placer::follow_angles(Index bone) {
  enqueue(bone, bone, Link::none);
}

// A surface stays `reposed`, since bending it also forgets who had which facet.
void Placer::place_surface(Index index, bool constrained) {
  finish();
  bend_surface(node_, index);
  if (!constrained) fit_surface(node_, index);
  node_.surfaces[bones_[index].surface].ring = matrices_[index];
}

void Placer::visit(std::span<const Index> bones) {
  static constexpr BoneState unmoved;
  for (const Index index : bones) {
    const model::Bone& bone = bones_[index];
    BoneState& state = states_[index];
    const BoneState& parent = bone.parent == none ? unmoved : states_[bone.parent];
    const bool constrained = std::exchange(state.constrained, false);
    state.moved = std::exchange(state.stale, false) || parent.moved;
    state.replaced = state.moved && (state.reposed || parent.replaced);
    if (!state.replaced) continue;
    if (bone.surface != none) {
      place_surface(index, constrained);
    } else if (!constrained) {
      state.reposed = false;
      begin(index, false);
    }
  }
}

// Quirk: a bone that need not be placed keeps what its constraint made of it, so a partial weight creeps on.
void Placer::visit_early(Index index) {
  const model::Bone& bone = bones_[index];
  BoneState& state = states_[index];
  if (state.constrained) return;
  state.constrained = true;
  if (state.stale || (bone.parent != none && states_[bone.parent].moved))
    bone.surface != none ? fit_surface(node_, index) : begin(index, true);
  state.stale = state.reposed = state.replaced = true;
}

void Placer::finish() {
  if (queued_ == 0) return;
  const vector::Kernels& kernels = node_.world.kernels;
  axes_.compute(kernels);
  kernels.place_bones({queue_.data(), std::exchange(queued_, 0)}, axes_.sines(), axes_.cosines());
  ++node_.batch;
  if (early_count_ > 0) decompose_early_bones();
}

/// Says whether the bone's memo had the answer. If not, it notes the question.
inline bool Placer::recall_angles(Index bone) {
  if (bones_[bone].memo == none) return false;
  Memo& memo = node_.memos[bones_[bone].memo];
  Transform& placed = states_[bone].placed;
  const Matrix& m = matrices_[bone];
  const std::array question{m.a, m.b, m.c, m.d, placed.scale_x, placed.scale_y};
  if (question != memo.question) {
    memo.question = question;
    return false;
  }
  placed = memo.answer;
  move_to(placed, {m.x, m.y});
  return true;
}

void Placer::decompose_early_bones() {
  vector::Decompositions<room> parts;
  std::size_t unknown = 0;
  for (const Index bone : std::span(early_.data(), std::exchange(early_count_, 0))) {
    if (recall_angles(bone)) continue;
    early_[unknown++] = bone;
    parts.add(matrices_[bone]);
  }
  if (unknown > 0) parts.compute(node_.world.kernels);
  for (const Index bone : std::span(early_.data(), unknown)) {
    const Transform placed = states_[bone].placed = parts.take(matrices_[bone], states_[bone].placed);
    if (bones_[bone].memo != none) node_.memos[bones_[bone].memo].answer = placed;
  }
}

// The offset goes into the node's own copy of the setup pose, so a frame has nothing to add.
void set_offset(Node& node, Index index, const BoneOffset& offset) {
  if (node.offsets.empty()) {
    node.offset_bones = node.armature.bones;
    node.skeleton = node.offset_bones.data();
    node.offsets.resize(node.bones.size());
  }
  node.offsets[index] = offset;
  const model::Bone& source = node.armature.bones[index];
  const Transform change{offset.position.x, offset.position.y, offset.rotation,
                         offset.skew,       offset.scale.x,    offset.scale.y};
  model::Bone& bone = node.offset_bones[index];
  bone.overridden = offset.mode == OffsetMode::override;
  bone.plain = source.plain && !bone.overridden;
  bone.setup = bone.overridden                       ? change
               : offset.mode == OffsetMode::additive ? posed(source.setup, change)
                                                     : source.setup;
  node.bones[index].stale = node.bones[index].reposed = true;
}

void place_early(Node& node, Index bone) {
  Placer placer(node);
  placer.visit_early(bone);
  placer.finish();
}

void solve_bones(Node& node) {
  Placer placer(node);
  for (const model::Wave& wave : node.armature.waves) {
    placer.visit(wave.bones);
    if (!wave.iks.empty()) solve_iks(node, placer, wave.iks);
    if (wave.path == none) continue;
    placer.finish();
    solve_path(node, wave.path);
  }
  placer.finish();
}

}  // namespace rigproof::dragonbones::play
