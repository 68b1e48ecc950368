#include "inspect/collect.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {

std::string in_quotes(std::string_view name) {
  return excerpt(name, 80);
}

void FrameCollector::everything() {
  for (const Index index : doc_.solve_order) constraint(index);
  for (Index bone = 0; bone < doc_.bones.size(); ++bone) bone_setting(bone, BonePart::any);
  for (Index slot = 0; slot < doc_.slots.size(); ++slot) attachment(slot, SlotPart::any);
  timelines([](const model::Timeline&) { return true; });
  event_keys({});
  sounds();
  playheads();
  machine();
  if (engine_.machine && !engine_.machine->data().bindings.empty())
    features.set(static_cast<std::size_t>(Feature::binding));
}

void FrameCollector::draw_order() {
  timelines([](const model::Timeline& timeline) { return timeline.target == model::Target::draw_order; });
  std::vector<std::string> names;
  for (const Index slot : rig_.pose.draw_order) names.push_back(doc_.slot_names.name(slot));
  add_fact("draw order", printable(join(names, ", ")));
}

void FrameCollector::event(std::string_view name) {
  event_keys(name);
  if (features.none()) {
    add(Feature::event, [] { return "the latest step passed no key of this event"; });
  }
  machine(true);
  playheads();
}

void FrameCollector::audio() {
  add(Feature::audio, [&] { return counted(engine_.mixer.playing(), "sound") + " playing"; });
  event_keys({});
  machine(true);
  playheads();
}

void FrameCollector::attachments(AttachmentKind kind) {
  for (const Index slot : rig_.pose.draw_order) {
    const model::Attachment* shown = rig_.shown(slot);
    if (shown != nullptr && shown->kind == kind) attachment(slot, SlotPart::vertices);
  }
}

void FrameCollector::whole_rig() {
  machine();
  playheads();
}

}  // namespace rigproof::openbone
