#include "load/graph.h"

#include <algorithm>

namespace rigproof::dragonbones::load {

Ordering order_by_needs(const Needs& needs) {
  using model::Index;
  Ordering result;
  Needs needed_by(needs.size());
  std::vector<std::size_t> unmet(needs.size());
  for (Index thing = 0; thing < needs.size(); ++thing) {
    unmet[thing] = needs[thing].size();
    for (const Index need : needs[thing]) needed_by[need].push_back(thing);
    if (unmet[thing] == 0) result.order.push_back(thing);
  }
  for (std::size_t next = 0; next < result.order.size(); ++next) {
    for (const Index thing : needed_by[result.order[next]]) {
      if (--unmet[thing] == 0) result.order.push_back(thing);
    }
  }
  if (result.order.size() == needs.size()) return result;

  // Whatever is left waits for something else that is left, so following that leads into a cycle.
  Index thing = 0;
  while (unmet[thing] == 0) ++thing;
  for (std::vector<bool> seen(needs.size()); !seen[thing];) {
    seen[thing] = true;
    thing = *std::find_if(needs[thing].begin(), needs[thing].end(), [&](Index i) { return unmet[i] > 0; });
  }
  result.in_cycle = thing;
  return result;
}

}  // namespace rigproof::dragonbones::load
