#include "inspect/collect.h"

namespace rigproof::dragonbones::inspection {
namespace {

std::uint64_t bits_of(std::initializer_list<bool> flags) {
  std::uint64_t bits = 0;
  for (const bool flag : flags) bits = bits * 2 + (flag ? 1 : 0);
  return bits;
}

// Each of these three names all that the thing's features depend on, in a node without extras.

bool knows_cursor(WalkMemory& memory, const Run& run, const Cursor& cursor) {
  return memory.knows(cursor.track, cursor.head.key,
                      bits_of({cursor.tweening, is_skewed(*run.animation->model, cursor)}));
}

bool knows_bone(WalkMemory& memory, const Node& node, Index index) {
  const model::Bone& bone = node.armature.bones[index];
  const bool under_mirror = bone.parent != none && node.bones[bone.parent].matrix.determinant() < 0;
  return memory.knows(
      &bone, bits_of({node.flip_x, node.flip_y, node.was_reset, under_mirror, is_skewed(node.bones[index])}));
}

bool knows_slot(WalkMemory& memory, const Node& node, Index index) {
  const play::SlotState& slot = node.slots[index];
  const bool usual_skin = node.skin == &node.armature.skins[node.armature.default_skin];
  const std::uint64_t flags = bits_of(
      {slot.visible, slot.hidden, slot.replaced, slot.chosen != 0, slot.display_count > 0, usual_skin});
  const model::Slot& setup = node.armature.slots[index];
  const bool as_set_up =
      !node.paint || (node.tint(index) == setup.tint && node.world_alpha(index) == setup.world_alpha);
  const bool plain = as_set_up && !slot.extras;
  return memory.knows(plain ? &setup : nullptr, slot.attachment, flags) && plain;
}

}  // namespace

void collect_everything(Collector& found, const Node& root, WalkMemory* memory) {
  if (memory != nullptr) memory->start_walk();
  for_each_node(root, [&](const Node& node) {
    const bool remembers = memory != nullptr && !node.extras;
    for (const Run* run : node.active) {
      if (!run->bound) continue;
      collect_clock(found, node, *run);
      collect_mixing(found, node, *run);
      if (!has_say(*run)) continue;
      for_each_cursor(*run, [&](const Cursor& cursor) {
        if (!remembers || !knows_cursor(*memory, *run, cursor)) collect_cursor(found, node, *run, cursor);
      });
    }
    for (Index bone = 0; bone < node.bones.size(); ++bone) {
      if (remembers && knows_bone(*memory, node, bone)) continue;
      for (const BonePart part : {BonePart::linear, BonePart::position})
        collect_bone(found, node, bone, part);
    }
    for (Index ik = 0; ik < node.iks.size(); ++ik) collect_ik(found, node, ik);
    for (Index path = 0; path < node.armature.paths.size(); ++path) collect_path(found, node, path);
    for (Index slot = 0; slot < node.slots.size(); ++slot) {
      if (remembers && knows_slot(*memory, node, slot)) continue;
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
