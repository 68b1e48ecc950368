#include "inspect/collect.h"
#include "play/frame_cache.h"
#include "rigproof/error.h"

// The same findings in the types of the public inspection.h.
namespace rigproof::dragonbones::inspection {
namespace {

Explanation explanation_of(Collector found) {
  Explanation explanation{.inputs = std::move(found.inputs)};
  for (auto& [feature, detail] : found.influences) explanation.causes.push_back({feature, std::move(detail)});
  for (auto& [label, value] : found.facts) explanation.facts.emplace_back(std::move(label), std::move(value));
  return explanation;
}

}  // namespace

void imitate_frame_cache(Rig& rig, double rate) {
  if (!(rate > 0 && rate <= 1000)) throw Error("a cache's frame rate must be above 0, and at most 1000");
  play::set_cache_rate(Access::node(rig), rate);
}

Explanation explain_bone(const Rig& rig, std::string_view name, BonePart part) {
  return explanation_of(inspect_bone(rig, name, part));
}

Explanation explain_slot(const Rig& rig, std::string_view name, SlotPart part) {
  return explanation_of(inspect_slot(rig, name, part));
}

Explanation explain_order(const Rig& rig, std::string_view slot) {
  return explanation_of(inspect_order(rig, slot));
}

Explanation explain_event(const Rig& rig, EventType type, std::string_view name) {
  return explanation_of(inspect_event(rig, type, name));
}

Explanation explain_rig(const Rig& rig) {
  return explanation_of(inspect_rig(rig));
}

}  // namespace rigproof::dragonbones::inspection
