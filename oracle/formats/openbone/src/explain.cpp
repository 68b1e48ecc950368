#include "explain.h"

#include <algorithm>

#include "feature_list.h"

namespace rigproof::openbone::harness {
namespace {

/// Past the end if there is none.
std::size_t place_among(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) - names.begin();
}

Explanation explain_slot_state(const Inspector& inspector, const diff::Subject& subject) {
  using Part = Inspector::SlotPart;
  if (!subject.entry) return inspector.rig();
  const std::string_view path = subject.name;
  const bool color = path.find(".color") != std::string_view::npos;
  return inspector.slot(*subject.entry, color                           ? Part::color
                                        : path.ends_with(".attachment") ? Part::presence
                                                                        : Part::any);
}

Inspector::SlotPart slot_part_of(const diff::Subject& subject) {
  using Part = Inspector::SlotPart;
  if (subject.kind == "texture" || subject.kind == "uvs" || subject.kind == "indices") return Part::texture;
  if (subject.part == "missing" || subject.part == "extra") return Part::presence;
  return subject.part == "vertices" ? Part::vertices : subject.part == "color" ? Part::color : Part::any;
}

Explanation explanation_of(const Inspector& inspector, const diff::Subject& subject,
                           const std::vector<std::string>& bones, const std::vector<std::string>& slots) {
  using Part = Inspector::BonePart;
  const std::string& kind = subject.kind;
  if (kind == "bone") {
    return inspector.bone(place_among(bones, subject.name), subject.part == "linear"     ? Part::linear
                                                            : subject.part == "position" ? Part::position
                                                                                         : Part::any);
  }
  for (const char* of_a_slot : {"slot", "texture", "uvs", "indices", "blend", "slot_details"}) {
    if (kind == of_a_slot) return inspector.slot(place_among(slots, subject.name), slot_part_of(subject));
  }
  if (kind == "slot_states") return explain_slot_state(inspector, subject);
  if (kind == "order") return inspector.draw_order();
  if (kind == "event") return inspector.event(subject.name);
  if (kind == "audio") return inspector.audio();
  if (kind == "boxes" || kind == "bounds") return inspector.attachments(AttachmentKind::bounding_box);
  if (kind == "masks") return inspector.attachments(AttachmentKind::clipping);
  if (kind == "styles")
    return inspector.attachments(subject.name.find(".text") != std::string::npos ? AttachmentKind::text
                                                                                 : AttachmentKind::shape);
  return inspector.rig();
}

}  // namespace

diff::Insight explain(const Inspector& inspector, const diff::Subject& subject,
                      const std::vector<std::string>& bones, const std::vector<std::string>& slots) {
  Explanation explanation = explanation_of(inspector, subject, bones, slots);
  diff::Insight insight;
  for (const std::size_t bone : explanation.inputs) insight.inputs.push_back(bones[bone]);
  for (auto& [feature, detail] : explanation.influences)
    insight.influences.push_back({std::string(feature_name(feature)), std::move(detail)});
  for (auto& [label, value] : explanation.facts) {
    const diff::Fact fact{std::move(label), std::move(value)};
    const auto same = [&](const diff::Fact& known) {
      return known.label == fact.label && known.value == fact.value;
    };
    if (std::none_of(insight.facts.begin(), insight.facts.end(), same)) insight.facts.push_back(fact);
  }
  return insight;
}

}  // namespace rigproof::openbone::harness
