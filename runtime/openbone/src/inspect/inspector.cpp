#include "inspect/inspector.h"

#include <unordered_map>

#include "inspect/collect.h"
#include "rigproof/support/text.h"

namespace rigproof::openbone::inspection {
namespace {

using BonePart = Inspector::BonePart;
using SlotPart = Inspector::SlotPart;

BonePart bone_part_of(const inspect::Subject& subject) {
  if (subject.part == "linear") return BonePart::linear;
  return subject.part == "position" ? BonePart::position : BonePart::any;
}

SlotPart slot_part_of(const inspect::Subject& subject) {
  const auto& [kind, name, part, entry] = subject;
  if (kind == "slot_states") {
    if (name.find(".color") != std::string::npos) return SlotPart::color;
    return name.ends_with(".attachment") ? SlotPart::presence : SlotPart::any;
  }
  if (kind == "texture" || kind == "uvs" || kind == "indices") return SlotPart::texture;
  if (subject.is_one_sided()) return SlotPart::presence;
  return part == "vertices" ? SlotPart::vertices : part == "color" ? SlotPart::color : SlotPart::any;
}

/// The bones and slots as a trace names them.
struct TraceNames {
  using Places = std::unordered_map<std::string, Index>;

  explicit TraceNames(const model::Document& doc) : bones(doc.bone_names.all()) {
    number_repeats(bones);
    for (Index bone = 0; bone < bones.size(); ++bone) bone_places.emplace(bones[bone], bone);
    for (Index slot = 0; slot < doc.slots.size(); ++slot)
      slot_places.emplace(doc.slot_names.name(slot), slot);
  }

  static Index find(const Places& places, const std::string& name) {
    const auto place = places.find(name);
    return place == places.end() ? none : place->second;
  }

  std::vector<std::string> bones;
  Places bone_places;
  Places slot_places;
};

void collect_subject(FrameCollector& found, const TraceNames& names, const inspect::Subject& subject) {
  const auto& [kind, name, part, entry] = subject;
  if (kind == "bone") return found.bone(TraceNames::find(names.bone_places, name), bone_part_of(subject));
  for (const char* of_a_slot : {"slot", "texture", "uvs", "indices", "blend", "slot_details"}) {
    if (kind == of_a_slot)
      return found.slot(TraceNames::find(names.slot_places, name), slot_part_of(subject));
  }
  if (kind == "slot_states" && entry) return found.slot(static_cast<Index>(*entry), slot_part_of(subject));
  if (kind == "order") return found.draw_order();
  if (kind == "event") return found.event(name);
  if (kind == "audio") return found.audio();
  if (kind == "boxes" || kind == "bounds") return found.attachments(AttachmentKind::bounding_box);
  if (kind == "masks") return found.attachments(AttachmentKind::clipping);
  if (kind != "styles") return found.whole_rig();
  found.attachments(name.find(".text") != std::string::npos ? AttachmentKind::text : AttachmentKind::shape);
}

class EngineInspector final : public inspect::Inspector {
 public:
  explicit EngineInspector(const Engine& engine) : engine_(engine) {}

  void note_coverage(inspect::Coverage& coverage) const override {
    FrameCollector found(engine_, false);
    found.everything();
    found.add_to(coverage);
  }

  [[nodiscard]] inspect::Inspection inspect(const inspect::Subject& subject) const override {
    if (!names_) names_.emplace(engine_.doc);
    FrameCollector found(engine_);
    collect_subject(found, *names_, subject);
    for (const std::size_t bone : found.input_bones) found.inputs.push_back(names_->bones[bone]);
    return found.take();
  }

 private:
  const Engine& engine_;
  mutable std::optional<TraceNames> names_;
};

}  // namespace

std::unique_ptr<inspect::Inspector> make_inspector(const Instance& instance) {
  return std::make_unique<EngineInspector>(Access::engine(instance));
}

std::vector<inspect::RigOutline> outlines(const Asset& asset) {
  inspect::RigOutline outline{Inspector::values_per_frame(asset)};
  for (const model::Animation& animation : Access::document(asset).animations) {
    std::ranges::copy_if(animation.key_times, std::back_inserter(outline.key_times.emplace_back()),
                         [&](double time) { return time >= 0 && time <= animation.duration; });
  }
  return {outline};
}

}  // namespace rigproof::openbone::inspection
