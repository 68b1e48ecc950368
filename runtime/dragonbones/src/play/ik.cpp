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

Point way_between(const Transform& from, const Transform& to) {
  return {to.x - from.x, to.y - from.y};
}

/// The rotation that points a bone in a direction.
double aim(const Transform& bone, double direction) {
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

class IkWave {
 public:
  explicit IkWave(Node& node) : node_(node) {}

  void solve(std::span<const Index> constraints) {
    const vector::Kernels& kernels = node_.world.kernels;
    for (const Index constraint : constraints) measure(constraint);
    directions_.compute(kernels);
    Chain* next = chains_.data();
    for (const Index constraint : constraints) {
      const model::Ik& ik = node_.armature.iks[constraint];
      ik.tip == none ? turn_single(ik, node_.iks[constraint].weight) : turn_root(*next++);
    }
    if (chain_count_ == 0) return;

    const std::span<const Chain> chains(chains_.data(), chain_count_);
    units_.compute(kernels);
    for (const Chain& chain : chains) move_tip(chain);
    directions_.compute(kernels);
    for (const Chain& chain : chains) turn_tip(chain);
  }

 private:
  /// What a constraint of two bones carries from step to step.
  struct Chain {
    const model::Ik* ik;
    double weight;
    double upper_length;
    bool opposite;
    double turn;
    double root_before;
  };

  Transform& placed(Index bone) { return node_.bones[bone].placed; }

  void measure(Index constraint) {
    const model::Ik& ik = node_.armature.iks[constraint];
    const Transform& root = placed(ik.root);
    const Point reach = way_between(root, placed(ik.target));
    if (ik.tip == none) return directions_.add(reach);

    const IkState& state = node_.iks[constraint];
    const double length = node_.armature.bones[ik.tip].length;
    const Point lower{node_.matrices[ik.tip].a * length, node_.matrices[ik.tip].b * length};
    const Point upper = way_between(root, placed(ik.tip));
    const Index above = node_.armature.bones[ik.root].parent;
    const bool mirrored = above != none && node_.matrices[above].determinant() < 0;
    const JointWay joint = find_joint({root.x, root.y}, reach, squared_length(upper), squared_length(lower),
                                      mirrored != state.bend_positive);
    chains_[chain_count_++] = {&ik, state.weight, std::sqrt(squared_length(upper)), joint.opposite};
    directions_.add(upper);
    directions_.add(joint.way);
  }

  void turn_single(const model::Ik& ik, double weight) {
    Transform& root = placed(ik.root);
    root.rotation += wrap_angle(aim(root, directions_.take()) - root.rotation) * weight;
  }

  void turn_root(Chain& chain) {
    Transform& root = placed(chain.ik->root);
    const double before = directions_.take();
    const double after = directions_.take();
    chain.turn = wrap_angle((chain.opposite ? after + pi : after) - before);
    chain.root_before = root.rotation;
    root.rotation += chain.turn * chain.weight;
    units_.add(before + chain.turn * chain.weight);
  }

  void move_tip(const Chain& chain) {
    const model::Ik& ik = *chain.ik;
    const Point way = units_.take();
    Transform& tip = placed(ik.tip);
    tip.x = placed(ik.root).x + way.x * chain.upper_length;
    tip.y = placed(ik.root).y + way.y * chain.upper_length;
    directions_.add(way_between(tip, placed(ik.target)));
  }

  void turn_tip(const Chain& chain) {
    Transform& tip = placed(chain.ik->tip);
    tip.rotation = placed(chain.ik->root).rotation + tip.rotation - chain.root_before +
                   wrap_angle(aim(tip, directions_.take()) - chain.turn - tip.rotation) * chain.weight;
  }

  Node& node_;
  std::array<Chain, iks_per_wave> chains_;
  std::size_t chain_count_ = 0;
  vector::Directions<iks_per_wave * 2> directions_;
  vector::UnitVectors<iks_per_wave> units_;
};

}  // namespace

void solve_iks(Node& node, Placer& placer, std::span<const Index> constraints) {
  // All roots go first, because a tip may have to wait for its root.
  for (const Index constraint : constraints) placer.visit_early(node.armature.iks[constraint].root);
  for (const Index constraint : constraints) {
    if (const Index tip = node.armature.iks[constraint].tip; tip != none) placer.visit_early(tip);
  }
  placer.finish();
  IkWave(node).solve(constraints);
  for (const Index constraint : constraints) {
    const model::Ik& ik = node.armature.iks[constraint];
    placer.follow_angles(ik.root);
    if (ik.tip != none) placer.follow_angles(ik.tip);
  }
}

}  // namespace rigproof::dragonbones::play
