#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

void steer(model::Channel channel, double value, Run& child) {
  switch (channel) {
    case model::Channel::progress:
      return seek(child, value * child.pass_seconds());
    case model::Channel::weight:
      return set_weight(child, value);
    default:
      child.parameter = value;
  }
}

struct Neighbour {
  RunRef child;
  /// Children further from the parameter than this are not seen.
  double distance = 100;
};

void replace_neighbour(RunRef& current, const RunRef& next) {
  if (Run* before = current.get(); before != nullptr && current != next) set_weight(*before, 0);
  current = next;
}

/// Shares the weight between the two children on either side of the parameter.
void weigh_neighbours(RunExtras& tree, const Neighbour& left, const Neighbour& right) {
  // Quirk: to the left of all children, the weights stay as they were.
  if (left.child.run == nullptr) return;
  Run* first = left.child.get();
  if (first != nullptr && tree.left != left.child && first->cursors.others) {
    for (Cursor& cursor : first->cursors.others.edit().looks) {
      cursor.changed = true;
      cursor.head.time = -1;
    }
  }
  replace_neighbour(tree.left, left.child);
  replace_neighbour(tree.right, right.child);
  const double weight = right.distance / (left.distance + right.distance);
  if (first != nullptr) set_weight(*first, weight);
  if (Run* second = right.child.get()) set_weight(*second, 1 - weight);
}

}  // namespace

void steer_children(Node& node, Run& run) {
  Neighbour left;
  Neighbour right;
  RunExtras& tree = run.extras.edit();
  for (auto& [cursor, link] : tree.children) {
    Run* child = link.get();
    if (cursor.head.phase != Phase::done && sample(node, run, cursor).refreshed) {
      cursor.changed = false;
      if (child != nullptr && child->parent != nullptr)
        steer(cursor.channel, value_of(*run.animation->model, cursor), *child);
    }
    const double offset = run.parameter - (child ? child->position : 0);
    Neighbour& side = offset >= 0 ? left : right;
    if (std::abs(offset) < side.distance) side = {link, std::abs(offset)};
  }
  if (run.animation->blends_1d) weigh_neighbours(tree, left, right);
}

}  // namespace rigproof::dragonbones::play
