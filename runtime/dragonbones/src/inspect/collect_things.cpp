#include "inspect/collect.h"

namespace rigproof::dragonbones::inspection {
namespace {

constexpr double slight = 1e-9;

void collect_inheritance(Collector& found, const Node& node, const model::Bone& bone, BonePart part) {
  const std::string_view name = bone.name;
  if (part == BonePart::position) {
    if (!bone.inherits_translation)
      found.add(Feature::inherit_translation, "\"{}\" does not inherit translation", name);
    return;
  }
  if (!bone.inherits_rotation) found.add(Feature::inherit_rotation, "\"{}\" does not inherit rotation", name);
  if (!bone.inherits_scale) found.add(Feature::inherit_scale, "\"{}\" does not inherit scale", name);
  const bool decides_reflection =
      !bone.inherits_reflection || (!bone.inherits_scale && bone.inherits_rotation);
  if (decides_reflection && node.bones[bone.parent].matrix.determinant() < 0) {
    found.add(Feature::inherit_reflection, "\"{}\" {} the reflection of its parent", name,
              bone.inherits_reflection ? "inherits" : "does not inherit");
  }
}

void collect_skew(Collector& found, const model::Bone& bone, const play::BoneState& state) {
  const bool goes_through_parent = bone.parent != none && bone.inherits_scale;
  if (std::abs(bone.setup.skew) > slight) {
    found.add(Feature::skew, "\"{}\" is skewed by {:g}°", bone.name, bone.setup.skew / radians_per_degree);
  } else if (!goes_through_parent && is_skewed(state)) {
    // Such a bone is mirrored by half a turn of skew.
    found.add(Feature::skew, "the matrix of \"{}\" is made with a skew of {:g}°", bone.name,
              state.angles.skew / radians_per_degree);
  }
}

void collect_region(Collector& found, const Node& node, const model::Attachment& attachment, SlotPart part) {
  const model::Region& region = *attachment.texture;
  const bool shapes_quad = part == SlotPart::vertices && attachment.shape == nullptr;
  if (region.rotated && (shapes_quad || part == SlotPart::texture)) {
    found.add(Feature::rotated_region, "the region \"{}\" is rotated", attachment.source);
  }
  if (!shapes_quad) return;
  const model::Rect& frame = region.frame;
  if (region.trimmed && (frame.x != 0 || frame.y != 0 || frame.width != region.area.width ||
                         frame.height != region.area.height)) {
    found.add(Feature::trim,
              "the region \"{}\" is trimmed to {:g} by {:g} from {:g} by {:g}, at ({:g}, {:g})",
              attachment.source, region.area.width, region.area.height, frame.width, frame.height,
              0 - frame.x, 0 - frame.y);
  }
  const double scale = attachment.page->scale / node.armature.model->scale;
  if (scale != 1)
    found.add(Feature::atlas_scale, "the atlas of \"{}\" has the scale {:g}", attachment.source, 1 / scale);
}

void collect_shape(Collector& found, const Node& node, const play::SlotState& slot, SlotPart part) {
  if (slot.attachment == none) return;
  const model::Attachment& attachment = node.attachment(slot.attachment);
  if (attachment.has_box) {
    found.add(Feature::bounding_box, "the bounding box \"{}\"", attachment.name);
  }
  if (!slot.visible || attachment.texture == nullptr) return;
  collect_region(found, node, attachment, part);
  if (attachment.shape == nullptr) {
    found.add(Feature::image, "the image \"{}\", with its pivot at ({:g}, {:g})", attachment.name,
              attachment.pivot.x, attachment.pivot.y);
    return;
  }
  if (attachment.linked) found.add(Feature::linked_mesh, "the linked mesh \"{}\"", attachment.name);
  if (attachment.skinned && part == SlotPart::vertices) {
    found.add(Feature::skinning, "the mesh \"{}\", skinned to {} bones", attachment.name,
              attachment.shape->bones.size());
  }
  found.add(Feature::mesh, "the mesh \"{}\"", attachment.name);
}

void collect_presence(Collector& found, const Node& node, Index index) {
  const play::SlotState& slot = node.slots[index];
  if (slot.chosen != 0 && slot.display_count > 0) {
    found.add(Feature::display, "slot \"{}\" is on display {} of {}", node.slot_name(index), slot.chosen,
              slot.display_count);
  }
  if (slot.extras->swapped_at > 1)
    found.add(Feature::nested_swap, "slot \"{}\" has changed its nested rig", node.slot_name(index));
  if (node.skin != &node.armature.skins[node.armature.default_skin])
    found.add(Feature::skin, "the skin \"{}\"", node.skin->name);
}

}  // namespace

bool is_skewed(const play::BoneState& bone) {
  return std::abs(bone.angles.skew) > slight && std::abs(std::remainder(bone.angles.skew, 2 * pi)) > slight;
}

void collect_bone(Collector& found, const Node& node, Index index, BonePart part) {
  const model::Bone& bone = node.armature.bones[index];
  collect_game_bone(found, node, index);
  if (bone.surface != none) {
    const model::Surface& surface = node.armature.surfaces[bone.surface];
    found.add(Feature::surface, "the surface \"{}\" of {} by {} cells", bone.name, surface.columns,
              surface.rows);
    found.add(Feature::skew, "the cells of the surface \"{}\", whose matrices are made with a skew",
              bone.name);
    return;
  }
  const bool inherits_all = bone.inherits_translation && bone.inherits_rotation && bone.inherits_scale;
  if ((node.flip_x || node.flip_y) && (bone.parent == none || !inherits_all)) {
    found.add(Feature::flip, "the rig is flipped in {}{}", node.flip_x ? "x" : "", node.flip_y ? "y" : "");
  }
  if (part == BonePart::linear) collect_skew(found, bone, node.bones[index]);
  if (bone.parent == none)
    return found.add(Feature::hierarchy, "the setup pose of the root \"{}\"", bone.name);
  collect_inheritance(found, node, bone, part);
  found.add(Feature::hierarchy, "\"{}\" under \"{}\"", bone.name, node.armature.bones[bone.parent].name);
}

void collect_ik(Collector& found, const Node& node, Index constraint) {
  const model::Ik& ik = node.armature.iks[constraint];
  const play::IkState& state = node.iks[constraint];
  found.add(Feature::ik, "IK constraint \"{}\" ({}, target \"{}\", weight {:g})", ik.name,
            ik.tip == none        ? "one bone"
            : state.bend_positive ? "two bones, bend positive"
                                  : "two bones, bend negative",
            node.armature.bones[ik.target].name, state.weight);
}

void collect_path(Collector& found, const Node& node, Index constraint) {
  const model::PathConstraint& path = node.armature.paths[constraint];
  found.add(Feature::path, "path constraint \"{}\" ({} bones along \"{}\")", path.name, path.bones.size(),
            node.armature.slots[path.slot].name);
}

void collect_slot(Collector& found, const Node& node, Index index, SlotPart part) {
  const play::SlotState& slot = node.slots[index];
  const model::Tint& tint = node.tint(index);
  collect_game_slot(found, node, index, part);
  if (part == SlotPart::presence) return collect_presence(found, node, index);
  if (part == SlotPart::vertices || part == SlotPart::texture) return collect_shape(found, node, slot, part);
  if (!slot.visible && !slot.guest()) return;
  if (part == SlotPart::color) {
    if (tint[0] != 1 || tint[1] != 1 || tint[2] != 1 || tint[3] != 1)
      found.add(Feature::color, "the colour of slot \"{}\"", node.slot_name(index));
    if (node.world_alpha(index) != 1)
      found.add(Feature::alpha, "slot \"{}\" and its bones have the alpha {:g}", node.slot_name(index),
                node.world_alpha(index));
  } else if (part == SlotPart::color_offset) {
    if (tint[4] != 0 || tint[5] != 0 || tint[6] != 0 || tint[7] != 0) {
      found.add(Feature::color_offset, "the colour offsets of slot \"{}\"", node.slot_name(index));
    }
  } else if (const BlendMode blend = node.armature.slots[index].blend; blend != BlendMode::normal) {
    found.add(Feature::blend_mode, "slot \"{}\" has the blend mode {}", node.slot_name(index),
              name_of(blend));
  }
}

void collect_order(Collector& found, const Node& node) {
  for (Index index = 0; index < node.slots.size(); ++index) {
    if (node.z_index(index) != 0)
      return found.add(Feature::z_index, "slot \"{}\" has the z-index {:g}", node.slot_name(index),
                       node.z_index(index));
  }
}

void collect_nesting(Collector& found, const Node& node) {
  collect_game_node(found, node);
  if (node.was_ordered)
    found.add(Feature::action, "an action has started an animation of \"{}\"", node.armature.name);
  if (node.host == nullptr) return;
  const play::SlotState& slot = node.host->slots[node.host_slot];
  const std::string& host_name = node.host->slot_name(node.host_slot);
  if (slot.extras->swapped_at > 1)
    found.add(Feature::nested_swap, "slot \"{}\" has changed to the rig \"{}\"", host_name,
              node.armature.name);
  found.add(Feature::nested, "the rig \"{}\", nested in slot \"{}\"", node.armature.name, host_name);
}

void collect_event(Collector& found, const Event& event) {
  const bool keyed = event.type == EventType::frame || event.type == EventType::sound;
  if (!keyed) {
    const Feature feature = event.type <= EventType::complete ? Feature::playback_event : Feature::fade_event;
    return found.add(feature, "the {} of \"{}\" in the rig \"{}\"", name_of(event.type), event.animation,
                     event.rig);
  }
  found.add(event.type == EventType::sound ? Feature::sound : Feature::frame_event,
            "the {} \"{}\" at {:g} s of \"{}\"", name_of(event.type), event.name, event.time,
            event.animation);
  if (!event.ints.empty() || !event.floats.empty() || !event.strings.empty()) {
    found.add(Feature::user_data, "the user data of \"{}\"", event.name);
  }
}

}  // namespace rigproof::dragonbones::inspection
