#include "inspect/survey.h"

#include <algorithm>

namespace rigproof::dragonbones::inspection {
namespace {

template <class Item>
void add_once(std::vector<Item>& items, Item item) {
  if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(std::move(item));
}

}  // namespace

void Survey::add_cause(Feature feature, std::string detail) {
  std::vector<Cause>& causes = explanation_->causes;
  if (std::any_of(causes.begin(), causes.end(), [&](const Cause& cause) { return cause.feature == feature; }))
    return;
  causes.push_back({feature, std::move(detail)});
}

void Survey::add_fact(std::string label, std::string value) {
  constexpr std::size_t most = 16;
  if (explanation_->facts.size() < most) add_once(explanation_->facts, {std::move(label), std::move(value)});
}

void Survey::add_input(std::string bone) {
  add_once(explanation_->inputs, std::move(bone));
}

void survey_everything(Survey& survey, const Node& root) {
  for_each_node(root, [&](const Node& node) {
    for (const Run* run : node.active) {
      if (!run->bound) continue;
      survey_clock(survey, node, *run);
      survey_mixing(survey, node, *run);
      if (has_say(*run))
        for_each_cursor(*run, [&](const Cursor& cursor) { survey_cursor(survey, node, *run, cursor); });
    }
    for (Index bone = 0; bone < node.bones.size(); ++bone) {
      for (const BonePart part : {BonePart::linear, BonePart::position})
        survey_bone(survey, node, bone, part);
    }
    for (Index ik = 0; ik < node.iks.size(); ++ik) survey_ik(survey, node, ik);
    for (Index path = 0; path < node.paths.size(); ++path) survey_path(survey, node, path);
    for (Index slot = 0; slot < node.slots.size(); ++slot) {
      for (const SlotPart part : {SlotPart::presence, SlotPart::vertices, SlotPart::color,
                                  SlotPart::color_offset, SlotPart::blend}) {
        survey_slot(survey, node, slot, part);
      }
    }
    survey_order(survey, node);
    survey_nesting(survey, node);
  });
  for (const Event& event : root.world.events) survey_event(survey, event);
}

Features features_in_use(const Rig& rig) {
  Survey survey;
  survey_everything(survey, Access::root(rig));
  return survey.features;
}

Defects defects_met(const Rig& rig) {
  const Node& root = Access::root(rig);
  Defects defects = root.world.defects_met;
  for_each_node(root, [&](const Node& node) {
    for (const play::SlotState& slot : node.slots) {
      if (slot.attachment != none) defects.add(node.armature.attachments[slot.attachment].flaws);
    }
    for (const Run* run : node.active) {
      for_each_cursor(*run, [&](const Cursor& cursor) {
        if (cursor.track != nullptr) defects.add(cursor.track->flaws);
        if (cursor.tweening) defects.add(node.world.model.keys_of(*cursor.track)[cursor.head.key].flaws);
      });
    }
  });
  return defects;
}

}  // namespace rigproof::dragonbones::inspection
