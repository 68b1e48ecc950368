#pragma once

#include "lookup.h"
#include "play/node.h"

// The names that a caller passes to a rig. Each throws on one that the rig lacks.
namespace rigproof::dragonbones {

inline model::Index bone_named(const play::Node& node, std::string_view name) {
  return look_up(node.armature.bone_names, node.armature.bones, "bone", name, *node.armature.model);
}

inline model::Index slot_named(const play::Node& node, std::string_view name) {
  const model::Model& model = *node.armature.model;
  const model::Index slot = look_up(node.armature.slot_names, node.armature.slots, "slot", name, model);
  if (node.slots.empty()) throw Error(model.file, "a rig without a skin has no slots");
  return slot;
}

}  // namespace rigproof::dragonbones
