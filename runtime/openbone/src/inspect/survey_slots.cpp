#include <fmt/core.h>

#include "inspect/survey.h"
#include "pose/stages.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {
namespace {

std::string describe_attachment(const model::Attachment& attachment) {
  return fmt::format("{} {}", name_of(attachment.kind), in_quotes(attachment.name));
}

/// Whether a timeline can change that part of the slot.
bool shapes_slot(const Rig& rig, const model::Timeline& timeline, Index slot, Inspector::SlotPart part) {
  using Part = Inspector::SlotPart;
  using model::Target;
  const bool any = part == Part::any;
  switch (timeline.target) {
    case Target::color:
      return timeline.object == slot && (any || part == Part::color || part == Part::presence);
    case Target::dark:
      return timeline.object == slot && any;
    case Target::attachment:
    case Target::rate:
    case Target::emitting:
      return timeline.object == slot && part != Part::color;
    case Target::frame:
      return rig.doc.labels[timeline.object].slot == slot && part != Part::color;
    case Target::deform:
      return (any || part == Part::vertices) && rig.shown(slot) != nullptr &&
             deform_label(rig, *rig.shown(slot)) == timeline.object;
    default:
      return false;
  }
}

}  // namespace

void Survey::geometry(Index slot, const model::Attachment& attachment) {
  const model::Geometry& points = attachment.geometry;
  if (points.weights.empty()) {
    input(doc_.slots[slot].bone);
  } else {
    note(Feature::weights, [&] {
      return fmt::format("{} with {}", describe_attachment(attachment),
                         counted(points.weights.size(), "weight"));
    });
  }
  for (std::size_t i = 0; in_words_ && i < points.weights.size(); ++i) input(points.weights[i].bone);
  if (const auto* mesh = std::get_if<model::Mesh>(&attachment.more); mesh != nullptr && mesh->linked) {
    note(Feature::linked_mesh, [&] {
      return mesh->follows == none
                 ? "a linked mesh with its own deform keys"
                 : "follows the deform keys of " + in_quotes(doc_.labels[mesh->follows].name);
    });
  }
}

void Survey::atlas(const model::Picture& picture) {
  const auto words = [&] { return "packed on the page " + in_quotes(picture.texture); };
  if (picture.polygon) note(Feature::atlas_polygon, words);
  if (picture.rotated) note(Feature::atlas_rotation, words);
  if (picture.trimmed) note(Feature::atlas_trim, words);
  if (picture.packed) note(Feature::atlas, words);
}

void Survey::content(Index slot, const model::Attachment& attachment) {
  const auto words = [&] { return describe_attachment(attachment); };
  switch (attachment.kind) {
    case AttachmentKind::region:
      return note(Feature::region, words);
    case AttachmentKind::mesh:
      return note(Feature::mesh, words);
    case AttachmentKind::shape:
      return note(Feature::shape, words);
    case AttachmentKind::text:
      return note(Feature::text, [&] {
        return words() + " with the template " + in_quotes(std::get<model::TextBox>(attachment.more).pattern);
      });
    case AttachmentKind::clipping:
      return note(Feature::clipping, words);
    case AttachmentKind::bounding_box:
      return note(Feature::bounding_box, words);
    case AttachmentKind::sequence:
      return note(Feature::sequence, [&] {
        return fmt::format("{} with its counter at {:g}", words(), sequence_counter(rig_, attachment));
      });
    case AttachmentKind::particles:
      if (const ParticleSource& source = *rig_.particles.source(slot); in_words_ || !source.alive().empty()) {
        note(Feature::particles, [&] {
          return fmt::format("{} with {} alive, {:g} s into its cycle", words(), source.alive().size(),
                             source.cycle_time());
        });
      }
      return;
    case AttachmentKind::point:
    case AttachmentKind::path:
      return;
  }
}

void Survey::attachment(Index slot, SlotPart part) {
  const bool any = part == SlotPart::any;
  const model::Attachment* shown = rig_.shown(slot);
  if (!rig_.bone_active[doc_.slots[slot].bone])
    note(Feature::skin_bone, [] { return "this skin leaves the slot's bone off"; });
  if (shown != nullptr) {
    if (any || part == SlotPart::vertices) geometry(slot, *shown);
    const model::Picture* picture = present_picture(rig_, *shown);
    const bool cut = picture != nullptr && part == SlotPart::vertices && !picture->cut.empty();
    if (picture != nullptr && (any || cut || part == SlotPart::texture)) atlas(*picture);
    content(slot, *shown);
    const BlendMode blend = doc_.slots[slot].blend;
    if (any && blend != BlendMode::normal)
      note(Feature::blend_mode, [&] { return fmt::format("blend {}", name_of(blend)); });
    if (any && rig_.pose.slots[slot].dark)
      note(Feature::dark_color, [] { return "the slot has a dark colour"; });
  }
  if (rig_.skin != none && rig_.skin != 0)
    note(Feature::skin, [&] { return "the skin " + in_quotes(doc_.skin_names.name(rig_.skin)); });
}

void Survey::slot(Index slot, SlotPart part) {
  if (part != SlotPart::vertices && part != SlotPart::texture) {
    bindings(model::Binding::Target::alpha, slot);
    bindings(model::Binding::Target::color, slot);
  }
  if (engine_.overrides.slots.contains(slot))
    note(Feature::script, [] { return "a script has set this slot"; });
  timelines([&](const model::Timeline& timeline) { return shapes_slot(rig_, timeline, slot, part); });
  attachment(slot, part);
  const model::Attachment* shown = rig_.shown(slot);
  if (shown != nullptr && (shown->kind == AttachmentKind::text || shown->kind == AttachmentKind::particles))
    machine();
  if (engine_.sought && shown != nullptr && shown->kind == AttachmentKind::particles) {
    note(Feature::seek, [] { return "the particles were replayed from 0"; });
  }
  for (const Index other : rig_.pose.draw_order) {
    if (other == slot || part != SlotPart::any) break;
    if (const model::Attachment* mask = rig_.shown(other);
        mask != nullptr && mask->kind == AttachmentKind::clipping)
      content(other, *mask);
  }

  const Color& color = rig_.pose.slots[slot].color;
  fact("attachment", shown == nullptr ? "none" : describe_attachment(*shown));
  fact("slot colour", fmt::format("{:g}, {:g}, {:g}, {:g}", color.r, color.g, color.b, color.a));
  fact("bone", in_quotes(doc_.bone_names.name(doc_.slots[slot].bone)));
}

}  // namespace rigproof::openbone
