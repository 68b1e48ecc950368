#include "rigproof/openbone/inspector.h"

#include "inspect/survey.h"
#include "load/loader.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {

std::string in_quotes(std::string_view name) {
  return excerpt(name, 80);
}

Inspector::Inspector(const Instance& instance) : engine_(instance.engine()) {}

std::span<const double> Inspector::key_times(const Asset& asset, std::size_t animation) {
  const std::vector<model::Animation>& animations = asset.document_->animations;
  return animation < animations.size() ? animations[animation].key_times : std::span<const double>();
}

std::size_t Inspector::values_per_frame(const Asset& asset) {
  const model::Document& doc = *asset.document_;
  std::vector<std::size_t> largest(doc.slots.size());
  for (const model::Attachment& attachment : doc.attachments) {
    const auto* emitter = std::get_if<model::Emitter>(&attachment.more);
    std::size_t& most = largest[doc.labels[attachment.label].slot];
    most = std::max(most, emitter != nullptr ? 8 * static_cast<std::size_t>(emitter->max_particles)
                                             : attachment.geometry.points.size());
  }
  std::size_t values = 6 * doc.bones.size();
  for (const std::size_t coordinates : largest) values += 4 + coordinates;
  return values;
}

std::string Inspector::json_text(std::string_view bytes, const std::string& file) {
  return document_text(bytes, file);
}

FeatureSet Inspector::features() const {
  Survey survey(engine_, false);
  for (const Index constraint : engine_.doc.solve_order) survey.constraint(constraint);
  for (Index bone = 0; bone < engine_.doc.bones.size(); ++bone) survey.bone_setting(bone, BonePart::any);
  for (Index slot = 0; slot < engine_.doc.slots.size(); ++slot) survey.attachment(slot, SlotPart::any);
  survey.timelines([](const model::Timeline&) { return true; });
  survey.event_keys({});
  survey.sounds();
  survey.playheads();
  survey.machine();
  if (engine_.machine && !engine_.machine->data().bindings.empty())
    survey.features.set(static_cast<std::size_t>(Feature::binding));
  return survey.features;
}

Explanation Inspector::bone(std::size_t index, BonePart part) const {
  if (index >= engine_.doc.bones.size()) return rig();
  Survey survey(engine_, true);
  survey.bone(static_cast<Index>(index), part);
  return survey.explanation;
}

Explanation Inspector::slot(std::size_t index, SlotPart part) const {
  if (index >= engine_.doc.slots.size()) return rig();
  Survey survey(engine_, true);
  survey.slot(static_cast<Index>(index), part);
  return survey.explanation;
}

Explanation Inspector::draw_order() const {
  Survey survey(engine_, true);
  survey.timelines(
      [](const model::Timeline& timeline) { return timeline.target == model::Target::draw_order; });
  std::vector<std::string> names;
  for (const Index slot : engine_.rig.pose.draw_order) names.push_back(engine_.doc.slot_names.name(slot));
  survey.fact("draw order", printable(join(names, ", ")));
  return survey.explanation;
}

Explanation Inspector::event(std::string_view name) const {
  Survey survey(engine_, true);
  survey.event_keys(name);
  if (survey.features.none()) {
    survey.note(Feature::event, [] { return "the latest step passed no key of this event"; });
  }
  survey.machine(true);
  survey.playheads();
  return survey.explanation;
}

Explanation Inspector::audio() const {
  Survey survey(engine_, true);
  survey.note(Feature::audio, [&] { return counted(engine_.mixer.playing(), "sound") + " playing"; });
  survey.event_keys({});
  survey.machine(true);
  survey.playheads();
  return survey.explanation;
}

Explanation Inspector::attachments(AttachmentKind kind) const {
  Survey survey(engine_, true);
  for (const Index slot : engine_.rig.pose.draw_order) {
    const model::Attachment* shown = engine_.rig.shown(slot);
    if (shown != nullptr && shown->kind == kind) survey.attachment(slot, SlotPart::vertices);
  }
  return survey.explanation;
}

Explanation Inspector::rig() const {
  Survey survey(engine_, true);
  survey.machine();
  survey.playheads();
  return survey.explanation;
}

}  // namespace rigproof::openbone
