#include <utility>

#include "play/placer.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using vector::Link;

/// Stands in for the parent of a root.
constexpr BoneState unmoved;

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

const Angles& Placer::angles_of(Index bone) {
  BoneState& state = states_[bone];
  if (state.queued && (state.shape == Shape::composed || state.angles_stale)) finish();
  if (state.angles_stale) state.set_placed(decompose(state.matrix, state.placed()));
  state.angles_stale = false;
  return state.angles;
}

bool Placer::is_mirrored(Index bone) {
  const BoneState& state = states_[bone];
  if (state.queued) {
    // The determinant will be `area * cos(skew)`, whose sign is sure unless rounding can reach it.
    const double area = state.angles.scale_x * state.angles.scale_y;
    const double skew = std::abs(state.angles.skew);
    if (state.shape != Shape::composed && std::abs(area) > 1e-100 && std::abs(area) < 1e100 &&
        std::abs(state.angles.rotation) < 1e9) {
      if (skew < 1.5) return area < 0;
      if (std::abs(skew - pi) < 1.5) return area > 0;
    }
    finish();
  }
  return state.matrix.determinant() < 0;
}

void Placer::inherit_angles(const model::Bone& bone, Transform& placed, bool mirrored) {
  const Angles& above = angles_of(bone.parent);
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
  if (states_[bone.parent].queued) finish();
  const Point point{placed.x, placed.y};
  const Matrix facet = matrix_at(node_, bone.parent, point);
  const Index anchor = node_.armature.surfaces[bones_[bone.parent].surface].anchor;
  if (bone.inherits_scale && anchor != none) {
    move_to(placed, facet.apply(point));
    if (bone.inherits_rotation) placed.rotation += states_[bone.parent].angles.rotation;
    const Angles& above = angles_of(anchor);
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

[[gnu::always_inline]] inline void Placer::enqueue(BoneState& state, const Transform& placed,
                                                   const BoneState& parent, Link link) {
  state.set_placed(placed);
  state.queued = true;
  const bool skewed = placed.skew != 0;
  // The determinant will be the scales times the cosine of the skew, unless a huge angle swallows that.
  const bool upright = std::min(placed.scale_x, placed.scale_y) >= 0 &&
                       (!skewed || (std::abs(placed.skew) < 1.5 && std::abs(placed.rotation) < 1e9));
  state.shape = link >= Link::axes ? Shape::composed : upright ? Shape::upright : Shape::own;
  std::size_t at = queued_;
  queue_[at] = {&state, &parent.matrix, link, skewed};
  // Adding 0 makes -0 into 0.
  angles_[at++] = placed.rotation + 0.0;
  if (skewed) angles_[at++] = placed.skew + placed.rotation;
  queued_ = at;
  if (at >= room) place_queue();
}

[[gnu::noinline]] void Placer::begin_adjusted(const model::Bone& bone, BoneState& state, bool early) {
  Transform placed = posed(bone.setup, state.pose);
  const Link link = adjust(bone, placed);
  if (link >= Link::axes && early) early_[early_count_++] = &state;
  if (link >= Link::axes && !early) state.angles_stale = true;
  enqueue(state, placed, link == Link::none ? state : states_[bone.parent], link);
}

template <bool early>
[[gnu::always_inline]] inline void Placer::begin(const model::Bone& bone, BoneState& state,
                                                 const BoneState& parent) {
  if (bone.plain && bone.inherits_scale) {
    if (early) early_[early_count_++] = &state;
    if (!early) state.angles_stale = true;
    enqueue(state, posed(bone.setup, state.pose), parent, Link::whole);
  } else if (bone.plain && parent.shape == Shape::upright && !parent.angles_stale) {
    Transform placed = posed(bone.setup, state.pose);
    placed.rotation += parent.angles.rotation;
    enqueue(state, placed, parent, Link::position);
  } else {
    begin_adjusted(bone, state, early);
  }
}

void Placer::follow_angles(Index bone) {
  BoneState& state = states_[bone];
  enqueue(state, state.placed(), state, Link::none);
}

// A surface stays `reposed`, since its tracks write its offsets in every frame.
void Placer::place_surface(Index index, bool constrained) {
  finish();
  states_[index].replaced = constrained || !is_still(node_, index);
  if (!states_[index].replaced) return;
  bend_surface(node_, index);
  if (!constrained) fit_surface(node_, index);
  node_.extras.edit().surfaces[bones_[index].surface].ring = states_[index].matrix;
}

void Placer::visit(std::span<const Index> bones) {
  const model::Bone* skeleton = bones_;
  BoneState* states = states_;
  for (const Index index : bones) {
    const model::Bone& bone = skeleton[index];
    BoneState& state = states[index];
    const BoneState& parent = bone.parent == none ? unmoved : states[bone.parent];
    const bool constrained = std::exchange(state.constrained, false);
    state.moved = std::exchange(state.stale, false) || parent.moved;
    state.replaced = state.moved && (state.reposed || parent.replaced);
    if (!state.replaced) continue;
    if (bone.surface != none) {
      place_surface(index, constrained);
    } else if (!constrained) {
      state.reposed = false;
      begin<false>(bone, state, parent);
    }
  }
}

// Quirk: a bone that need not be placed keeps what its constraint made of it, so a partial weight creeps on.
void Placer::visit_early(Index index) {
  const model::Bone& bone = bones_[index];
  BoneState& state = states_[index];
  if (state.constrained) return;
  state.constrained = true;
  const BoneState& parent = bone.parent == none ? unmoved : states_[bone.parent];
  if (state.stale || parent.moved)
    bone.surface != none ? fit_surface(node_, index) : begin<true>(bone, state, parent);
  state.stale = state.reposed = state.replaced = true;
}

void Placer::place_queue() {
  Prefetcher::fetch_if_active();
  vector::pad(&angles_[queued_]);
  node_.world.kernels.place_bones(queue_.data(), angles_.data(), std::exchange(queued_, 0));
  Prefetcher::fetch_if_active();
  if (early_count_ > 0) decompose_early_bones();
}

/// Says whether the bone's memo had the answer. If not, it notes the question.
inline bool Placer::recall_angles(BoneState& state) {
  const Index number = bones_[&state - states_].memo;
  if (number == none) return false;
  Memo& memo = node_.memos[number];
  const Matrix& m = state.matrix;
  const std::array question{m.a, m.b, m.c, m.d};
  const std::array signs{state.angles.scale_x >= 0, state.angles.scale_y >= 0};
  if (question != memo.question || signs != memo.signs) {
    memo.question = question;
    memo.signs = signs;
    return false;
  }
  state.angles = memo.answer;
  return true;
}

void Placer::decompose_early_bones() {
  vector::Decompositions<room> parts;
  std::size_t unknown = 0;
  for (BoneState* state : std::span(early_.data(), std::exchange(early_count_, 0))) {
    if (recall_angles(*state)) continue;
    early_[unknown++] = state;
    parts.add(state->matrix);
  }
  if (unknown > 0) parts.compute(node_.world.kernels);
  for (BoneState* state : std::span(early_.data(), unknown)) {
    state->set_placed(parts.take(state->matrix, state->placed()));
    if (const Index memo = bones_[state - states_].memo; memo != none)
      node_.memos[memo].answer = state->angles;
  }
}

// The offset goes into the node's own copy of the setup pose, so a frame has nothing to add.
void set_offset(Node& node, Index index, const BoneOffset& offset) {
  NodeExtras& extras = node.extras.edit();
  if (extras.offsets.empty()) {
    extras.offset_bones = node.armature.bones;
    node.skeleton = extras.offset_bones.data();
    extras.offsets.resize(node.bones.size());
  }
  extras.offsets[index] = offset;
  const model::Bone& source = node.armature.bones[index];
  const Transform change{offset.position.x, offset.position.y, offset.rotation,
                         offset.skew,       offset.scale.x,    offset.scale.y};
  model::Bone& bone = extras.offset_bones[index];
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
