#include "plan.h"
#include "play/placer.h"

// Both solvers work on angles in the rig's space, so a bone loses any shear that it inherited.
// A wave's constraints go through each step together, so that one vector serves them all.
namespace rigproof::dragonbones::play {
namespace {

using model::iks_per_wave;

double squared_length(Point p) {
  return p.x * p.x + p.y * p.y;
}

Point way_between(const BoneState& from, const BoneState& to) {
  return {to.matrix.x - from.matrix.x, to.matrix.y - from.matrix.y};
}

/// The rotation that points a bone in a direction.
double aim(const Angles& bone, double direction) {
  return bone.scale_x < 0 ? direction + pi : direction;
}

struct JointWay {
  Point way;
  /// The chain is folded, and the joint lies the opposite way.
  bool opposite = false;
};

/// From the root to the joint that puts the end of the chain on the goal, or nearest to it.
JointWay find_joint(Point root, Point reach, double upper_squared, double lower_squared, bool clockwise) {
  const double reach_squared = squared_length(reach);
  const double upper = std::sqrt(upper_squared);
  const double lower = std::sqrt(lower_squared);
  const double distance = std::sqrt(reach_squared);
  if (lower + upper <= distance) return {reach};
  if (distance + lower <= upper || distance + upper <= lower) return {reach, upper < lower};

  // The joint is where the circles around root and goal meet. Both of these are parts of `reach`.
  const double along = (upper_squared - lower_squared + reach_squared) / (2 * reach_squared);
  const double aside = std::sqrt(upper_squared - along * along * reach_squared) / distance;
  const double across = clockwise ? -aside : aside;
  const Point joint{root.x + reach.x * along - reach.y * across, root.y + reach.y * along + reach.x * across};
  return {{joint.x - root.x, joint.y - root.y}};
}

/// What a constraint carries from step to step.
struct Reaching {
  BoneState* root;
  /// Null for a constraint of one bone, which has no use for the members after `weight`.
  BoneState* tip;
  const BoneState* target;
  double weight;
  double upper_length;
  bool opposite;
  double turn;
  double root_before;
};

using Directions = vector::Directions<iks_per_wave * 2>;
using UnitVectors = vector::UnitVectors<iks_per_wave>;

void measure(Node& node, Index constraint, Reaching& reaching, Directions& directions) {
  const model::Ik& ik = node.armature.iks[constraint];
  const IkState& state = node.iks[constraint];
  const BoneState& root = *(reaching.root = &node.bones[ik.root]);
  reaching.tip = ik.tip == none ? nullptr : &node.bones[ik.tip];
  reaching.target = &node.bones[ik.target];
  reaching.weight = state.weight;
  const Point reach = way_between(root, *reaching.target);
  if (ik.tip == none) return directions.add(reach);

  const double length = node.armature.bones[ik.tip].length;
  const Point lower{reaching.tip->matrix.a * length, reaching.tip->matrix.b * length};
  const Point upper = way_between(root, *reaching.tip);
  const Index above = node.armature.bones[ik.root].parent;
  const bool mirrored = above != none && node.bones[above].matrix.determinant() < 0;
  const JointWay joint = find_joint({root.matrix.x, root.matrix.y}, reach, squared_length(upper),
                                    squared_length(lower), mirrored != state.bend_positive);
  reaching.upper_length = std::sqrt(squared_length(upper));
  reaching.opposite = joint.opposite;
  directions.add(upper);
  directions.add(joint.way);
}

void turn_root(Reaching& reaching, Directions& directions, UnitVectors& units) {
  Angles& root = reaching.root->angles;
  const double first = directions.take();
  if (reaching.tip == nullptr) {
    root.rotation += wrap_angle(aim(root, first) - root.rotation) * reaching.weight;
    return;
  }
  const double wanted = directions.take();
  reaching.turn = wrap_angle((reaching.opposite ? wanted + pi : wanted) - first);
  reaching.root_before = root.rotation;
  root.rotation += reaching.turn * reaching.weight;
  units.add(first + reaching.turn * reaching.weight);
}

void move_tip(const Reaching& reaching, UnitVectors& units, Directions& directions) {
  const Point way = units.take();
  reaching.tip->matrix.x = reaching.root->matrix.x + way.x * reaching.upper_length;
  reaching.tip->matrix.y = reaching.root->matrix.y + way.y * reaching.upper_length;
  directions.add(way_between(*reaching.tip, *reaching.target));
}

void turn_tip(const Reaching& reaching, Directions& directions) {
  Angles& tip = reaching.tip->angles;
  tip.rotation = reaching.root->angles.rotation + tip.rotation - reaching.root_before +
                 wrap_angle(aim(tip, directions.take()) - reaching.turn - tip.rotation) * reaching.weight;
}

[[gnu::flatten]] void reach_for_targets(Node& node, std::span<const Index> constraints) {
  std::array<Reaching, iks_per_wave> room;
  const std::span<Reaching> all(room.data(), constraints.size());
  const vector::Kernels& kernels = node.world.kernels;
  Directions directions;
  UnitVectors units;
  for (std::size_t i = 0; i < all.size(); ++i) measure(node, constraints[i], all[i], directions);
  directions.compute(kernels);
  for (Reaching& reaching : all) turn_root(reaching, directions, units);
  units.compute(kernels);
  for (const Reaching& reaching : all) {
    if (reaching.tip != nullptr) move_tip(reaching, units, directions);
  }
  directions.compute(kernels);
  for (const Reaching& reaching : all) {
    if (reaching.tip != nullptr) turn_tip(reaching, directions);
  }
}

}  // namespace

void solve_iks(Node& node, Placer& placer, std::span<const Index> constraints) {
  // All roots go first, because a tip may have to wait for its root.
  for (const Index constraint : constraints) placer.visit_early(node.armature.iks[constraint].root);
  for (const Index constraint : constraints) {
    if (const Index tip = node.armature.iks[constraint].tip; tip != none) placer.visit_early(tip);
  }
  placer.finish();
  reach_for_targets(node, constraints);
  for (const Index constraint : constraints) {
    const model::Ik& ik = node.armature.iks[constraint];
    placer.follow_angles(ik.root);
    if (ik.tip != none) placer.follow_angles(ik.tip);
  }
}

}  // namespace rigproof::dragonbones::play
