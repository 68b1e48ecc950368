#include <algorithm>

#include "play/stages.h"

namespace rigproof::dragonbones::play {

void set_z_order(Node& node, std::span<const float> order) {
  if (order.empty() && !node.reordered) return;
  const auto count = static_cast<float>(node.slots.size());
  for (Index place = 0; place < node.slots.size(); ++place) {
    const float slot = order.empty() ? static_cast<float>(place) : order[place];
    if (slot >= 0 && slot < count) node.slots[static_cast<Index>(slot)].z_order = place;
  }
  node.order_stale = true;
  node.reordered = !order.empty();
}

void sort_slots(Node& node) {
  if (!node.order_stale && !node.z_index_stale) return;
  std::vector<Index>& order = node.draw_order;
  for (Index place = 0; place < order.size(); ++place) node.slots[order[place]].rank = place;
  const auto depth = [&](Index index) {
    const SlotState& slot = node.slots[index];
    const double value = slot.z_index * 1000 + slot.z_order;
    // Quirk: slots that tie change places at every sort.
    return std::pair(std::isnan(value) ? 0 : value, none - slot.rank);
  };
  const auto behind = [&](Index a, Index b) { return depth(a) < depth(b); };
  if (!std::is_sorted(order.begin(), order.end(), behind)) std::sort(order.begin(), order.end(), behind);

  // Quirk: an order that z-indices made becomes the z-order, and so decides later ties.
  for (Index place = 0; node.z_index_stale && place < order.size(); ++place)
    node.slots[order[place]].z_order = place;
  node.order_stale = false;
  node.z_index_stale = false;
}

}  // namespace rigproof::dragonbones::play
