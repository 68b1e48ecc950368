#include <algorithm>
#include <cmath>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

double depth_of(const Node& node, Index slot) {
  return node.z_index(slot) * 1000 + node.slots[slot].z_order;
}

/// A z-index that `keys-past-end` made NaN has no place, so the result depends on the reference's method of
/// sorting a short list: take the run that it starts with, then insert the others by bisection.
void sort_without_total_order(Node& node) {
  const std::span<Index> order = node.draw_order;
  const auto behind = [&](Index a, Index b) { return !(depth_of(node, a) > depth_of(node, b)); };
  if (order.size() < 2) return;
  const bool descends = behind(order[1], order[0]);
  std::size_t sorted = 2;
  while (sorted < order.size() && behind(order[sorted], order[sorted - 1]) == descends) ++sorted;
  if (descends) std::reverse(order.begin(), order.begin() + sorted);
  for (; sorted < order.size(); ++sorted) {
    std::size_t low = 0;
    for (std::size_t high = sorted; low < high;) {
      const std::size_t middle = (low + high) / 2;
      behind(order[sorted], order[middle]) ? high = middle : low = middle + 1;
    }
    std::rotate(order.begin() + low, order.begin() + sorted, order.begin() + sorted + 1);
  }
}

}  // namespace

void set_z_order(Node& node, std::span<const float> order) {
  if (order.empty() && !node.reordered) return;
  const auto count = static_cast<float>(node.slots.size());
  // The key may be another armature's, with fewer slots.
  const std::size_t places = order.empty() ? node.slots.size() : std::min(order.size(), node.slots.size());
  for (Index place = 0; place < places; ++place) {
    const float slot = order.empty() ? static_cast<float>(place) : order[place];
    if (slot >= 0 && slot < count) node.slots[static_cast<Index>(slot)].z_order = place;
  }
  node.order_stale = true;
  node.reordered = !order.empty();
}

void sort_slots(Node& node) {
  const std::span<Index> order = node.draw_order;
  std::vector<Index>& ranks = scratch().ranks;
  ranks.resize(order.size());
  for (Index place = 0; place < order.size(); ++place) ranks[order[place]] = place;
  const auto depth = [&](Index slot) {
    // Quirk: slots that tie change places at every sort.
    return std::pair(depth_of(node, slot), none - ranks[slot]);
  };
  const auto behind = [&](Index a, Index b) { return depth(a) < depth(b); };
  if (std::any_of(order.begin(), order.end(), [&](Index slot) { return std::isnan(depth(slot).first); })) {
    sort_without_total_order(node);
  } else if (!std::is_sorted(order.begin(), order.end(), behind)) {
    std::sort(order.begin(), order.end(), behind);
  }

  for (Index place = 0; place < order.size(); ++place) {
    if (ranks[order[place]] != place) node.world.drawing.items_current = false;
  }
  // Quirk: an order that z-indices made becomes the z-order, and so decides later ties.
  for (Index place = 0; node.z_index_stale && place < order.size(); ++place)
    node.slots[order[place]].z_order = place;
  node.order_stale = false;
  node.z_index_stale = false;
}

}  // namespace rigproof::dragonbones::play
