#include "inspect/collect.h"

namespace rigproof::dragonbones::inspection {

void collect_everything(Collector& found, const Node& root) {
  for_each_node(root, [&](const Node& node) {
    for (const Run* run : node.active) {
      if (!run->bound) continue;
      collect_clock(found, node, *run);
      collect_mixing(found, node, *run);
      if (has_say(*run))
        for_each_cursor(*run, [&](const Cursor& cursor) { collect_cursor(found, node, *run, cursor); });
    }
    for (Index bone = 0; bone < node.bones.size(); ++bone) {
      for (const BonePart part : {BonePart::linear, BonePart::position})
        collect_bone(found, node, bone, part);
    }
    for (Index ik = 0; ik < node.iks.size(); ++ik) collect_ik(found, node, ik);
    for (Index path = 0; path < node.armature.paths.size(); ++path) collect_path(found, node, path);
    for (Index slot = 0; slot < node.slots.size(); ++slot) {
      for (const SlotPart part : {SlotPart::presence, SlotPart::vertices, SlotPart::color,
                                  SlotPart::color_offset, SlotPart::blend}) {
        collect_slot(found, node, slot, part);
      }
    }
    collect_order(found, node);
    collect_nesting(found, node);
  });
  for (const play::Happening& happening : root.world.events) collect_event(found, happening.event());
}

Features features_in_use(const Rig& rig) {
  Collector found;
  collect_everything(found, Access::root(rig));
  return found.features;
}

Defects defects_met(const Rig& rig) {
  const Node& root = Access::root(rig);
  Defects defects = root.world.defects_met;
  for_each_node(root, [&](const Node& node) {
    for (const play::SlotState& slot : node.slots) {
      if (slot.attachment != none) defects.add(node.attachment(slot.attachment).flaws);
    }
    for (const Run* run : node.active) {
      for_each_cursor(*run, [&](const Cursor& cursor) {
        if (cursor.track != nullptr) defects.add(cursor.track->flaws);
        if (cursor.tweening)
          defects.add(run->animation->model->keys_of(*cursor.track)[cursor.head.key].flaws);
      });
    }
  });
  return defects;
}

}  // namespace rigproof::dragonbones::inspection
