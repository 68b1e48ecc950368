#include <algorithm>

#include "inspect/collect.h"

namespace rigproof::dragonbones::inspection {
namespace {

struct Thing {
  const Node* node = nullptr;
  Index index = none;
};

Thing find_thing(const Node& root, std::string_view name, model::Names model::Armature::*names) {
  Thing found;
  for_each_node(root, [&](const Node& node) {
    if (found.node != nullptr || !name.starts_with(node.nesting->path)) return;
    const Index index = (node.armature.*names).find(name.substr(node.nesting->path.size()));
    if (index != none) found = {&node, index};
  });
  return found;
}

/// The slot of that name, or else the innermost slot that would have to host it.
Thing find_slot(const Node& root, std::string_view name) {
  for (std::size_t end = name.size(); end != std::string_view::npos;
       end = end == 0 ? std::string_view::npos : name.rfind('/', end - 1)) {
    const Thing slot = find_thing(root, name.substr(0, end), &model::Armature::slot_names);
    if (slot.node != nullptr && !slot.node->slots.empty()) return slot;
  }
  return {};
}

Collector collector_in_words() {
  return Collector({.in_words = true, .once_per_feature = true, .most_facts = 16});
}

/// The most particular first.
void sort_influences(Collector& found) {
  std::sort(found.influences.begin(), found.influences.end());
}

std::string describe(const Transform& t) {
  return fmt::format("x {:g}, y {:g}, rotation {:g}°, skew {:g}°, scale {:g} by {:g}", t.x, t.y,
                     t.rotation / radians_per_degree, t.skew / radians_per_degree, t.scale_x, t.scale_y);
}

void state_playheads(Collector& found, const Node& node) {
  for (const Run* run : node.active) {
    if (run->bound) state_playhead(found, node, *run);
  }
}

/// Names a bone as an input. A surface is not in the trace, so it counts as a cause, and passes on its own.
void depend_on(Collector& found, const Node& node, Index bone) {
  for (; bone != none && node.armature.bones[bone].surface != none; bone = node.armature.bones[bone].parent) {
    collect_bone(found, node, bone, BonePart::position);
    collect_channel(found, node, Channel::surface, bone);
  }
  if (bone != none) found.add_input(node.nesting->path + node.armature.bones[bone].name);
}

void depend_on_hosts(Collector& found, const Node& start) {
  for (const Node* node = &start; node != nullptr; node = node->host) {
    if (node == &start || node->host != nullptr) collect_nesting(found, *node);
    if (node->host != nullptr)
      depend_on(found, *node->host, node->host->armature.slots[node->host_slot].bone);
  }
}

void collect_bone_tracks(Collector& found, const Node& node, Index bone, BonePart part) {
  if (part == BonePart::position) {
    collect_channel(found, node, Channel::translate, bone);
    collect_channel(found, node, Channel::transform, bone, {0, 2});
  } else {
    collect_channel(found, node, Channel::rotate, bone);
    collect_channel(found, node, Channel::scale, bone);
    collect_channel(found, node, Channel::transform, bone, {2, 6});
  }
}

void collect_constraints(Collector& found, const Node& node, Index bone, BonePart part) {
  for (Index index = 0; index < node.iks.size(); ++index) {
    const model::Ik& ik = node.armature.iks[index];
    if (bone != ik.tip && (bone != ik.root || part == BonePart::position)) continue;
    collect_ik(found, node, index);
    collect_channel(found, node, Channel::ik, index);
    depend_on(found, node, ik.target);
    // The root of a chain turns by where the second bone would have been.
    if (ik.tip == none || bone != ik.root) continue;
    collect_bone_tracks(found, node, ik.tip, BonePart::position);
    collect_channel(found, node, Channel::scale, ik.tip);
  }
  for (Index index = 0; index < node.armature.paths.size(); ++index) {
    const model::PathConstraint& path = node.armature.paths[index];
    if (std::find(path.bones.begin(), path.bones.end(), bone) == path.bones.end()) continue;
    collect_path(found, node, index);
    depend_on(found, node, node.armature.slots[path.slot].bone);
    for (const Index pulls : node.armature.model->geometries[path.geometry].bones)
      depend_on(found, node, pulls);
  }
}

void collect_vertices(Collector& found, const Node& node, Index index) {
  const play::SlotState& slot = node.slots[index];
  const model::Attachment* mesh = slot.attachment == none ? nullptr : &node.attachment(slot.attachment);
  if (mesh == nullptr || !mesh->skinned) {
    depend_on(found, node, node.armature.slots[index].bone);
  } else {
    for (const Index bone : mesh->shape->bones) depend_on(found, node, bone);
  }
  if (mesh != nullptr && mesh->shape != nullptr) collect_channel(found, node, Channel::deform, index);
  if (slot.display != none && !slot.displays[slot.display].extras->deform.empty()) {
    found.add(Feature::deform, "what earlier animations left of the deform of slot \"{}\"",
              node.slot_name(index));
  }
}

void collect_color(Collector& found, const Node& start, Index slot) {
  for (const Node* node = &start; node != nullptr; slot = node->host_slot, node = node->host) {
    collect_channel(found, *node, Channel::tint, slot, {0, node == &start ? 4U : 1U});
    collect_channel(found, *node, Channel::slot_alpha, slot);
    for (Index bone = node->armature.slots[slot].bone; bone != none;
         bone = node->armature.bones[bone].parent) {
      collect_channel(found, *node, Channel::bone_alpha, bone);
    }
    collect_slot(found, *node, slot, SlotPart::color);
  }
}

/// A port need not report the bones of nested rigs, so what moves them may show first in a slot.
void collect_nested_bones(Collector& found, const Node& node, Index bone) {
  for (; node.host != nullptr && bone != none; bone = node.armature.bones[bone].parent) {
    for (const BonePart part : {BonePart::linear, BonePart::position}) {
      collect_bone_tracks(found, node, bone, part);
      collect_bone(found, node, bone, part);
    }
    for (const Index ik : node.armature.bones[bone].iks) collect_ik(found, node, ik);
  }
}

void collect_slot_part(Collector& found, const Node& node, Index slot, SlotPart part) {
  switch (part) {
    case SlotPart::color:
      collect_color(found, node, slot);
      return found.add(Feature::color, "the colour of slot \"{}\"", node.slot_name(slot));
    case SlotPart::color_offset:
      collect_channel(found, node, Channel::tint, slot, {4, 8});
      return found.add(Feature::color_offset, "the colour offsets of slot \"{}\"", node.slot_name(slot));
    case SlotPart::blend:
      return found.add(Feature::blend_mode, "the blend mode of slot \"{}\"", node.slot_name(slot));
    case SlotPart::vertices:
      collect_vertices(found, node, slot);
      break;
    default:
      break;
  }
  // The wrong display shows in all that is left.
  if (part == SlotPart::presence || node.slots[slot].display_count > 1)
    collect_channel(found, node, Channel::display, slot);
  collect_slot(found, node, slot, SlotPart::presence);
  collect_slot(found, node, slot, part == SlotPart::presence ? SlotPart::texture : part);
  if (const Node* guest = node.slots[slot].guest()) collect_nesting(found, *guest);
}

std::vector<Event> latest_events(const Node& root) {
  std::vector<Event> events;
  events.reserve(root.world.events.size());
  for (const play::Happening& happening : root.world.events) events.push_back(happening.event());
  return events;
}

/// The runs that sent the events that `matches`, or all if none `happened`. Returns whether any has looped.
template <class Test>
bool collect_senders(Collector& found, const Node& root, bool happened, const Test& matches) {
  const std::vector<Event> events = latest_events(root);
  bool has_wrapped = false;
  for_each_node(root, [&](const Node& node) {
    for (const Run* run : node.active) {
      const auto its_own = [&](const Event& event) {
        return event.source == node.id && event.animation == run->animation->name && matches(event);
      };
      if (run->parent != nullptr || (happened && std::none_of(events.begin(), events.end(), its_own)))
        continue;
      collect_clock(found, node, *run);
      collect_mixing(found, node, *run);
      collect_nesting(found, node);
      has_wrapped = has_wrapped || run->head.passes > (run->head.phase == play::Phase::done ? 1 : 0);
    }
  });
  return has_wrapped;
}

}  // namespace

Collector inspect_rig(const Rig& rig) {
  Collector found = collector_in_words();
  collect_everything(found, Access::root(rig));
  sort_influences(found);
  return found;
}

Collector inspect_bone(const Rig& rig, std::string_view name, BonePart part) {
  const auto [node, index] = find_thing(Access::root(rig), name, &model::Armature::bone_names);
  if (node == nullptr) return inspect_slot(rig, name, SlotPart::presence);
  Collector found = collector_in_words();
  const model::Bone& bone = node->armature.bones[index];
  collect_bone_tracks(found, *node, index, part);
  state_playheads(found, *node);
  found.add_fact("setup pose", describe(bone.setup));
  found.add_fact("animated by", describe(node->bones[index].pose));
  depend_on(found, *node, bone.parent);
  collect_constraints(found, *node, index, part);
  collect_bone(found, *node, index, part);
  depend_on_hosts(found, *node);
  sort_influences(found);
  return found;
}

Collector inspect_slot(const Rig& rig, std::string_view name, SlotPart part) {
  const auto [node, index] = find_slot(Access::root(rig), name);
  if (node == nullptr) return inspect_rig(rig);
  Collector found = collector_in_words();
  const play::SlotState& slot = node->slots[index];
  found.add_fact("display", slot.attachment == none ? fmt::format("{}, which is empty", slot.chosen)
                                                    : fmt::format("{}, \"{}\"", slot.chosen,
                                                                  node->attachment(slot.attachment).name));
  collect_slot_part(found, *node, index, node->slot_name(index) == name ? part : SlotPart::presence);
  if (part == SlotPart::vertices) {
    depend_on_hosts(found, *node);
  } else {
    collect_nesting(found, *node);
  }
  state_playheads(found, *node);
  sort_influences(found);
  if (part == SlotPart::vertices) collect_nested_bones(found, *node, node->armature.slots[index].bone);
  return found;
}

Collector inspect_order(const Rig& rig, std::string_view slot) {
  const Thing thing = find_slot(Access::root(rig), slot);
  Collector found = collector_in_words();
  for (const Node* node = thing.node ? thing.node : &Access::root(rig); node != nullptr; node = node->host) {
    collect_channel(found, *node, Channel::z_order, 0);
    for (Index index = 0; node->paint && index < node->slots.size(); ++index) {
      collect_channel(found, *node, Channel::z_index, index);
    }
    collect_order(found, *node);
    collect_nesting(found, *node);
  }
  sort_influences(found);
  found.add(Feature::z_order, "the setup order of the slots");
  return found;
}

Collector inspect_event(const Rig& rig, EventType type, std::string_view name) {
  const Node& root = Access::root(rig);
  const std::vector<Event> events = latest_events(root);
  const auto matches = [&](const Event& event) { return event.type == type && event.name == name; };
  const bool happened = std::any_of(events.begin(), events.end(), matches);
  Collector found = collector_in_words();
  // Nested rigs take turns in an order of their own, which is the likeliest thing to get wrong.
  for_each_node(root, [&](const Node& node) {
    const auto its_own = [&](const Event& event) { return event.source == node.id && matches(event); };
    const bool involved = !happened || std::any_of(events.begin(), events.end(), its_own);
    const bool speaks = std::any_of(events.begin(), events.end(),
                                    [&](const Event& event) { return event.source == node.id; });
    if (node.host != nullptr && (involved || speaks)) {
      found.add(Feature::nested, "the events of the rig \"{}\", nested in \"{}\"", node.armature.name,
                node.host->slot_name(node.host_slot));
    }
  });
  for (const Event& event : events) {
    if (matches(event)) collect_event(found, event);
  }
  if (!happened)
    collect_event(found,
                  {.type = type, .rig = root.armature.name, .animation = "any animation", .name = name});
  const bool has_wrapped = collect_senders(found, root, happened, matches);
  // A port may also let a rig speak that is not on show.
  for (Index slot = 0; slot < root.slots.size(); ++slot) {
    for (const play::Display& display : root.slots[slot].displays) {
      const Node* guest = display.extras->guest.get();
      if (guest == nullptr || guest == root.slots[slot].guest()) continue;
      found.add(Feature::nested, "the rig \"{}\", which waits in slot \"{}\"", guest->armature.name,
                root.slot_name(slot));
    }
  }
  // The end of a single pass is the event itself, and no loop.
  if (!has_wrapped)
    std::erase_if(found.influences, [](const auto& influence) { return influence.first == Feature::loop; });
  return found;
}

}  // namespace rigproof::dragonbones::inspection
