#include "inspect/collect.h"
#include "play/frame_cache.h"

namespace rigproof::dragonbones::inspection {
namespace {

void collect_scale_and_cache(Collector& found, const Node& node) {
  const model::Model& model = *node.armature.model;
  if (model.scale != 1) found.add(Feature::load_scale, "the file is loaded at the scale {:g}", model.scale);
  if (node.extras->cache && node.world.frame_cache->rates.contains(&node.armature)) {
    found.add(Feature::frame_cache, "the rig \"{}\" caches {:g} frames a second", node.armature.name,
              node.world.frame_cache->rates.at(&node.armature));
  }
}

}  // namespace

void collect_game_bone(Collector& found, const Node& node, Index bone) {
  collect_scale_and_cache(found, node);
  if (node.was_reset) found.add(Feature::state_change, "the rig \"{}\" has been reset", node.armature.name);
  if (node.extras->offsets.empty() || node.extras->offsets[bone] == BoneOffset{}) return;
  constexpr std::array<std::string_view, 3> modes{"additive", "override", "none"};
  found.add(Feature::bone_offset, "the offset of \"{}\", in the mode {}", node.armature.bones[bone].name,
            modes.at(static_cast<std::size_t>(node.extras->offsets[bone].mode)));
}

void collect_game_slot(Collector& found, const Node& node, Index index, SlotPart part) {
  const play::SlotState& slot = node.slots[index];
  const std::string& name = node.slot_name(index);
  if (slot.extras->controller)
    found.add(Feature::display_controller, "slot \"{}\" obeys only \"{}\"", name, *slot.extras->controller);
  if (part == SlotPart::vertices) collect_scale_and_cache(found, node);
  if (part != SlotPart::presence) return;
  for (Index bone = node.armature.slots[index].bone; bone != none; bone = node.armature.bones[bone].parent) {
    if (node.hides_bone(bone))
      found.add(Feature::visibility, "the bone \"{}\" is hidden", node.armature.bones[bone].name);
  }
  if (slot.hidden) found.add(Feature::visibility, "slot \"{}\" is hidden", name);
  if (slot.own())
    found.add(Feature::own_attachment, "slot \"{}\" shows the game's \"{}\"", name, slot.own()->texture);
  if (slot.replaced)
    found.add(Feature::replaced_display, "the game has replaced a display of slot \"{}\"", name);
  if (node.extras->skin_donor != nullptr)
    found.add(Feature::borrowed_skin, "a skin of the rig \"{}\"", node.extras->skin_donor->name);
}

void collect_game_run(Collector& found, const Node& node, const Run& run) {
  const std::string_view name = run.animation->name;
  if (run.length > 0)
    found.add(Feature::interval, "\"{}\" plays {:g} s from {:g} s", name, run.length, run.from);
  if (run.redirected) found.add(Feature::state_change, "the game has changed how \"{}\" plays on", name);
  if (node.extras->borrowed && node.extras->borrowed->animations)
    found.add(Feature::borrowed_animation, "\"{}\" is of the rig \"{}\"", name, run.animation->owner->name);
}

void collect_game_node(Collector& found, const Node& node) {
  if (!node.inherits_animation)
    found.add(Feature::inherit_animation, "the rig \"{}\" does not inherit animation", node.armature.name);
  if (node.host != nullptr && node.host->extras->skin_donor != nullptr)
    found.add(Feature::borrowed_skin, "a skin of the rig \"{}\"", node.host->extras->skin_donor->name);
  if (node.host != nullptr && node.armature.model != node.host->armature.model)
    found.add(Feature::borrowed_rig, "the rig \"{}\" is of another file", node.armature.name);
}

}  // namespace rigproof::dragonbones::inspection
