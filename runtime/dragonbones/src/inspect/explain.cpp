#include <algorithm>

#include "inspect/survey.h"

namespace rigproof::dragonbones::inspection {
namespace {

struct Thing {
  const Node* node = nullptr;
  Index index = none;
};

Thing find_thing(const Node& root, std::string_view name, model::Names model::Armature::*names) {
  Thing found;
  for_each_node(root, [&](const Node& node) {
    if (found.node != nullptr || !name.starts_with(node.path)) return;
    const Index index = (node.armature.*names).find(name.substr(node.path.size()));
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

void sort_causes(Explanation& explanation) {
  std::sort(explanation.causes.begin(), explanation.causes.end(),
            [](const Cause& a, const Cause& b) { return a.feature < b.feature; });
}

std::string describe(const Transform& t) {
  return fmt::format("x {:g}, y {:g}, rotation {:g}°, skew {:g}°, scale {:g} by {:g}", t.x, t.y,
                     t.rotation / radians_per_degree, t.skew / radians_per_degree, t.scale_x, t.scale_y);
}

void state_playheads(Survey& survey, const Node& node) {
  for (const Run* run : node.active) {
    if (run->bound) state_playhead(survey, node, *run);
  }
}

/// Names a bone as an input. A surface is not in the trace, so it counts as a cause, and passes on its own.
void depend_on(Survey& survey, const Node& node, Index bone) {
  for (; bone != none && node.armature.bones[bone].surface != none; bone = node.armature.bones[bone].parent) {
    survey_bone(survey, node, bone, BonePart::position);
    survey_channel(survey, node, Channel::surface, bone);
  }
  if (bone != none) survey.add_input(node.path + node.armature.bones[bone].name);
}

void depend_on_hosts(Survey& survey, const Node& start) {
  for (const Node* node = &start; node != nullptr; node = node->host) {
    if (node == &start || node->host != nullptr) survey_nesting(survey, *node);
    if (node->host != nullptr)
      depend_on(survey, *node->host, node->host->armature.slots[node->host_slot].bone);
  }
}

void survey_bone_tracks(Survey& survey, const Node& node, Index bone, BonePart part) {
  if (part == BonePart::position) {
    survey_channel(survey, node, Channel::translate, bone);
    survey_channel(survey, node, Channel::transform, bone, {0, 2});
  } else {
    survey_channel(survey, node, Channel::rotate, bone);
    survey_channel(survey, node, Channel::scale, bone);
    survey_channel(survey, node, Channel::transform, bone, {2, 6});
  }
}

void survey_constraints(Survey& survey, const Node& node, Index bone, BonePart part) {
  for (Index index = 0; index < node.iks.size(); ++index) {
    const model::Ik& ik = node.armature.iks[index];
    if (bone != ik.tip && (bone != ik.root || part == BonePart::position)) continue;
    survey_ik(survey, node, index);
    survey_channel(survey, node, Channel::ik, index);
    depend_on(survey, node, ik.target);
    // The root of a chain turns by where the second bone would have been.
    if (ik.tip == none || bone != ik.root) continue;
    survey_bone_tracks(survey, node, ik.tip, BonePart::position);
    survey_channel(survey, node, Channel::scale, ik.tip);
  }
  for (Index index = 0; index < node.paths.size(); ++index) {
    const model::PathConstraint& path = node.armature.paths[index];
    if (std::find(path.bones.begin(), path.bones.end(), bone) == path.bones.end()) continue;
    survey_path(survey, node, index);
    depend_on(survey, node, node.armature.slots[path.slot].bone);
    for (const Index pulls : node.world.model.geometries[path.geometry].bones) depend_on(survey, node, pulls);
  }
}

void survey_vertices(Survey& survey, const Node& node, Index index) {
  const play::SlotState& slot = node.slots[index];
  const model::Attachment* mesh =
      slot.attachment == none ? nullptr : &node.armature.attachments[slot.attachment];
  if (mesh == nullptr || !mesh->skinned) {
    depend_on(survey, node, node.armature.slots[index].bone);
  } else {
    for (const Index bone : node.world.model.geometries[mesh->geometry].bones) depend_on(survey, node, bone);
  }
  if (mesh != nullptr && mesh->geometry != none) survey_channel(survey, node, Channel::deform, index);
  if (slot.display != none && !slot.displays[slot.display].deform.empty()) {
    survey.add(Feature::deform, "what earlier animations left of the deform of slot \"{}\"", slot.name);
  }
}

void survey_color(Survey& survey, const Node& start, Index slot) {
  for (const Node* node = &start; node != nullptr; slot = node->host_slot, node = node->host) {
    survey_channel(survey, *node, Channel::tint, slot, {0, node == &start ? 4U : 1U});
    survey_channel(survey, *node, Channel::slot_alpha, slot);
    for (Index bone = node->armature.slots[slot].bone; bone != none;
         bone = node->armature.bones[bone].parent) {
      survey_channel(survey, *node, Channel::bone_alpha, bone);
    }
    survey_slot(survey, *node, slot, SlotPart::color);
  }
}

/// A port need not report the bones of nested rigs, so what moves them may show first in a slot.
void survey_nested_bones(Survey& survey, const Node& node, Index bone) {
  for (; node.host != nullptr && bone != none; bone = node.armature.bones[bone].parent) {
    for (const BonePart part : {BonePart::linear, BonePart::position}) {
      survey_bone_tracks(survey, node, bone, part);
      survey_bone(survey, node, bone, part);
    }
    for (const Index ik : node.armature.bones[bone].iks) survey_ik(survey, node, ik);
  }
}

void survey_slot_part(Survey& survey, const Node& node, Index slot, SlotPart part) {
  switch (part) {
    case SlotPart::color:
      survey_color(survey, node, slot);
      return survey.add(Feature::color, "the colour of slot \"{}\"", node.slots[slot].name);
    case SlotPart::color_offset:
      survey_channel(survey, node, Channel::tint, slot, {4, 8});
      return survey.add(Feature::color_offset, "the colour offsets of slot \"{}\"", node.slots[slot].name);
    case SlotPart::blend:
      return survey.add(Feature::blend_mode, "the blend mode of slot \"{}\"", node.slots[slot].name);
    case SlotPart::vertices:
      survey_vertices(survey, node, slot);
      break;
    default:
      break;
  }
  // The wrong display shows in all that is left.
  if (part == SlotPart::presence || node.slots[slot].display_count > 1)
    survey_channel(survey, node, Channel::display, slot);
  survey_slot(survey, node, slot, SlotPart::presence);
  survey_slot(survey, node, slot, part == SlotPart::presence ? SlotPart::texture : part);
  if (node.slots[slot].guest) survey_nesting(survey, *node.slots[slot].guest);
}

/// The runs that sent the events that `matches`, or all if none `happened`. Returns whether any has looped.
template <class Test>
bool survey_senders(Survey& survey, const Node& root, bool happened, const Test& matches) {
  const std::vector<Event>& events = root.world.events;
  bool has_wrapped = false;
  for_each_node(root, [&](const Node& node) {
    for (const Run* run : node.active) {
      const auto its_own = [&](const Event& event) {
        return event.source == node.id && event.animation == run->animation->name && matches(event);
      };
      if (run->parent != nullptr || (happened && std::none_of(events.begin(), events.end(), its_own)))
        continue;
      survey_clock(survey, node, *run);
      survey_mixing(survey, node, *run);
      survey_nesting(survey, node);
      has_wrapped = has_wrapped || run->head.passes > (run->head.phase == play::Phase::done ? 1 : 0);
    }
  });
  return has_wrapped;
}

}  // namespace

Explanation explain_rig(const Rig& rig) {
  Explanation explanation;
  Survey survey(&explanation);
  survey_everything(survey, Access::root(rig));
  sort_causes(explanation);
  return explanation;
}

Explanation explain_bone(const Rig& rig, std::string_view name, BonePart part) {
  const auto [node, index] = find_thing(Access::root(rig), name, &model::Armature::bone_names);
  if (node == nullptr) return explain_slot(rig, name, SlotPart::presence);
  Explanation explanation;
  Survey survey(&explanation);
  const model::Bone& bone = node->armature.bones[index];
  survey_bone_tracks(survey, *node, index, part);
  state_playheads(survey, *node);
  survey.add_fact("setup pose", describe(bone.setup));
  survey.add_fact("animated by", describe(node->bones[index].pose));
  depend_on(survey, *node, bone.parent);
  survey_constraints(survey, *node, index, part);
  survey_bone(survey, *node, index, part);
  depend_on_hosts(survey, *node);
  sort_causes(explanation);
  return explanation;
}

Explanation explain_slot(const Rig& rig, std::string_view name, SlotPart part) {
  const auto [node, index] = find_slot(Access::root(rig), name);
  if (node == nullptr) return explain_rig(rig);
  Explanation explanation;
  Survey survey(&explanation);
  const play::SlotState& slot = node->slots[index];
  survey.add_fact("display", slot.attachment == none
                                 ? fmt::format("{}, which is empty", slot.chosen)
                                 : fmt::format("{}, \"{}\"", slot.chosen,
                                               node->armature.attachments[slot.attachment].name));
  survey_slot_part(survey, *node, index, slot.name == name ? part : SlotPart::presence);
  if (part == SlotPart::vertices) {
    depend_on_hosts(survey, *node);
  } else {
    survey_nesting(survey, *node);
  }
  state_playheads(survey, *node);
  sort_causes(explanation);
  if (part == SlotPart::vertices) survey_nested_bones(survey, *node, node->armature.slots[index].bone);
  return explanation;
}

Explanation explain_order(const Rig& rig, std::string_view slot) {
  const Thing found = find_slot(Access::root(rig), slot);
  Explanation explanation;
  Survey survey(&explanation);
  for (const Node* node = found.node ? found.node : &Access::root(rig); node != nullptr; node = node->host) {
    survey_channel(survey, *node, Channel::z_order, 0);
    for (Index index = 0; node->armature.animates(Channel::z_index) && index < node->slots.size(); ++index) {
      survey_channel(survey, *node, Channel::z_index, index);
    }
    survey_order(survey, *node);
    survey_nesting(survey, *node);
  }
  sort_causes(explanation);
  survey.add(Feature::z_order, "the setup order of the slots");
  return explanation;
}

Explanation explain_event(const Rig& rig, EventType type, std::string_view name) {
  const Node& root = Access::root(rig);
  const std::vector<Event>& events = root.world.events;
  const auto matches = [&](const Event& event) { return event.type == type && event.name == name; };
  const bool happened = std::any_of(events.begin(), events.end(), matches);
  Explanation explanation;
  Survey survey(&explanation);
  // Nested rigs take turns in an order of their own, which is the likeliest thing to get wrong.
  for_each_node(root, [&](const Node& node) {
    const auto its_own = [&](const Event& event) { return event.source == node.id && matches(event); };
    const bool involved = !happened || std::any_of(events.begin(), events.end(), its_own);
    const bool speaks = std::any_of(events.begin(), events.end(),
                                    [&](const Event& event) { return event.source == node.id; });
    if (node.host != nullptr && (involved || speaks)) {
      survey.add(Feature::nested, "the events of the rig \"{}\", nested in \"{}\"", node.armature.name,
                 node.host->slots[node.host_slot].name);
    }
  });
  for (const Event& event : events) {
    if (matches(event)) survey_event(survey, event);
  }
  if (!happened)
    survey_event(survey,
                 {.type = type, .rig = root.armature.name, .animation = "any animation", .name = name});
  const bool has_wrapped = survey_senders(survey, root, happened, matches);
  // A port may also let a rig speak that is not on show.
  for (const play::SlotState& slot : root.slots) {
    for (const play::Display& display : slot.displays) {
      if (!display.guest || display.guest == slot.guest) continue;
      survey.add(Feature::nested, "the rig \"{}\", which waits in slot \"{}\"", display.guest->armature.name,
                 slot.name);
    }
  }
  // The end of a single pass is the event itself, and no loop.
  if (!has_wrapped)
    std::erase_if(explanation.causes, [](const Cause& cause) { return cause.feature == Feature::loop; });
  return explanation;
}

}  // namespace rigproof::dragonbones::inspection
