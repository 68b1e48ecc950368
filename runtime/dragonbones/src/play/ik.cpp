#include "play/stages.h"

// Both solvers work on angles in the rig's space, so a bone loses any shear that it inherited.
namespace rigproof::dragonbones::play {
namespace {

/// The rotation that points a bone at a goal.
double aim(const Transform& bone, Point goal) {
  return std::atan2(goal.y - bone.y, goal.x - bone.x) + (bone.scale_x < 0 ? pi : 0);
}

double squared_length(Point p) {
  return p.x * p.x + p.y * p.y;
}

/// The direction from the root to the joint that puts the end of the chain on the goal, or nearest to it.
double joint_direction(Point root, Point goal, double upper_squared, double lower_squared, bool clockwise) {
  const Point reach{goal.x - root.x, goal.y - root.y};
  const double reach_squared = squared_length(reach);
  const double upper = std::sqrt(upper_squared);
  const double lower = std::sqrt(lower_squared);
  const double distance = std::sqrt(reach_squared);
  const double straight = std::atan2(reach.y, reach.x);
  if (lower + upper <= distance) return straight;
  if (distance + lower <= upper || distance + upper <= lower) return upper < lower ? straight + pi : straight;

  // The joint is where the circles around root and goal meet. Both of these are parts of `reach`.
  const double along = (upper_squared - lower_squared + reach_squared) / (2 * reach_squared);
  const double across =
      std::sqrt(upper_squared - along * along * reach_squared) / distance * (clockwise ? -1 : 1);
  const Point joint{root.x + reach.x * along - reach.y * across, root.y + reach.y * along + reach.x * across};
  return std::atan2(joint.y - root.y, joint.x - root.x);
}

void bend_chain(Node& node, const model::Ik& ik, const IkState& state, Point goal) {
  Transform& root = node.bones[ik.root].placed;
  Transform& tip = node.bones[ik.tip].placed;
  const double length = node.armature.bones[ik.tip].length;
  const Point lower{node.matrices[ik.tip].a * length, node.matrices[ik.tip].b * length};
  const Point upper{tip.x - root.x, tip.y - root.y};
  const Index above = node.armature.bones[ik.root].parent;
  const bool mirrored = above != none && node.matrices[above].determinant() < 0;

  const double before = std::atan2(upper.y, upper.x);
  const double turn = wrap_angle(joint_direction({root.x, root.y}, goal, squared_length(upper),
                                                 squared_length(lower), mirrored != state.bend_positive) -
                                 before);
  const double root_before = root.rotation;
  root.rotation += turn * state.weight;
  const double direction = before + turn * state.weight;
  tip.x = root.x + std::cos(direction) * std::sqrt(squared_length(upper));
  tip.y = root.y + std::sin(direction) * std::sqrt(squared_length(upper));
  tip.rotation = root.rotation + tip.rotation - root_before +
                 wrap_angle(aim(tip, goal) - turn - tip.rotation) * state.weight;
  node.matrices[ik.tip] = to_matrix(tip);
}

}  // namespace

void solve_ik(Node& node, Index constraint) {
  const model::Ik& ik = node.armature.iks[constraint];
  const IkState& state = node.iks[constraint];
  const Point goal{node.bones[ik.target].placed.x, node.bones[ik.target].placed.y};
  Transform& root = node.bones[ik.root].placed;
  place_early(node, ik.root);
  if (ik.tip == none) {
    root.rotation += wrap_angle(aim(root, goal) - root.rotation) * state.weight;
  } else {
    place_early(node, ik.tip);
    bend_chain(node, ik, state, goal);
  }
  node.matrices[ik.root] = to_matrix(root);
}

}  // namespace rigproof::dragonbones::play
