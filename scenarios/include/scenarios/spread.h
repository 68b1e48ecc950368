#pragma once

#include <algorithm>
#include <vector>

namespace rigproof::scenarios {

/// At most `count` of the items, evenly spread from the first on.
template <class Item>
std::vector<Item> evenly_spread(const std::vector<Item>& items, std::size_t count) {
  std::vector<Item> picked(std::min(count, items.size()));
  for (std::size_t i = 0; i < picked.size(); ++i) picked[i] = items[i * items.size() / picked.size()];
  return picked;
}

/// The same, from the first to the last. `count` is at least 2.
template <class Item>
std::vector<Item> evenly_spread_to_last(const std::vector<Item>& items, std::size_t count) {
  if (items.empty()) return {};
  std::vector<Item> picked = evenly_spread(std::vector<Item>(items.begin(), items.end() - 1), count - 1);
  picked.push_back(items.back());
  return picked;
}

}  // namespace rigproof::scenarios
