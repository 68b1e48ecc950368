#include <fmt/core.h>

#include "inspect/collect.h"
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

void FrameCollector::geometry(Index slot, const model::Attachment& attachment) {
  const model::Geometry& points = attachment.geometry;
  if (points.weights.empty()) {
    input(doc_.slots[slot].bone);
  } else {
    add(Feature::weights, [&] {
      return fmt::format("{} with {}", describe_attachment(attachment),
                         counted(points.weights.size(), "weight"));
    });
  }
  for (std::size_t i = 0; in_words() && i < points.weights.size(); ++i) input(points.weights[i].bone);
  if (const auto* mesh = std::get_if<model::Mesh>(&attachment.more); mesh != nullptr && mesh->linked) {
    add(Feature::linked_mesh, [&] {
      return mesh->follows == none
                 ? "a linked mesh with its own deform keys"
                 : "follows the deform keys of " + in_quotes(doc_.labels[mesh->follows].name);
    });
  }
}

void FrameCollector::atlas(const model::Picture& picture) {
  const auto words = [&] { return "packed on the page " + in_quotes(picture.texture); };
  if (picture.polygon) add(Feature::atlas_polygon, words);
  if (picture.rotated) add(Feature::atlas_rotation, words);
  if (picture.trimmed) add(Feature::atlas_trim, words);
  if (picture.packed) add(Feature::atlas, words);
}

void FrameCollector::content(Index slot, const model::Attachment& attachment) {
  const auto words = [&] { return describe_attachment(attachment); };
  switch (attachment.kind) {
    case AttachmentKind::region:
      return add(Feature::region, words);
    case AttachmentKind::mesh:
      return add(Feature::mesh, words);
    case AttachmentKind::shape:
      return add(Feature::shape, words);
    case AttachmentKind::text:
      return add(Feature::text, [&] {
        return words() + " with the template " + in_quotes(std::get<model::TextBox>(attachment.more).pattern);
      });
    case AttachmentKind::clipping:
      return add(Feature::clipping, words);
    case AttachmentKind::bounding_box:
      return add(Feature::bounding_box, words);
    case AttachmentKind::sequence:
      return add(Feature::sequence, [&] {
        return fmt::format("{} with its counter at {:g}", words(), sequence_counter(rig_, attachment));
      });
    case AttachmentKind::particles:
      if (const ParticleSource& source = *rig_.particles.source(slot);
          in_words() || !source.alive().empty()) {
        add(Feature::particles, [&] {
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

void FrameCollector::attachment(Index slot, SlotPart part) {
  const bool any = part == SlotPart::any;
  const model::Attachment* shown = rig_.shown(slot);
  if (!rig_.bone_active[doc_.slots[slot].bone])
    add(Feature::skin_bone, [] { return "this skin leaves the slot's bone off"; });
  if (shown != nullptr) {
    if (any || part == SlotPart::vertices) geometry(slot, *shown);
    const model::Picture* picture = present_picture(rig_, *shown);
    const bool cut = picture != nullptr && part == SlotPart::vertices && !picture->cut.empty();
    if (picture != nullptr && (any || cut || part == SlotPart::texture)) atlas(*picture);
    content(slot, *shown);
    const BlendMode blend = doc_.slots[slot].blend;
    if (any && blend != BlendMode::normal)
      add(Feature::blend_mode, [&] { return fmt::format("blend {}", name_of(blend)); });
    if (any && rig_.pose.slots[slot].dark)
      add(Feature::dark_color, [] { return "the slot has a dark colour"; });
  }
  if (rig_.skin != none && rig_.skin != 0)
    add(Feature::skin, [&] { return "the skin " + in_quotes(doc_.skin_names.name(rig_.skin)); });
}

void FrameCollector::slot(Index slot, SlotPart part) {
  if (slot >= doc_.slots.size()) return whole_rig();
  if (part != SlotPart::vertices && part != SlotPart::texture) {
    bindings(model::Binding::Target::alpha, slot);
    bindings(model::Binding::Target::color, slot);
  }
  if (engine_.overrides.slots.contains(slot))
    add(Feature::script, [] { return "a script has set this slot"; });
  timelines([&](const model::Timeline& timeline) { return shapes_slot(rig_, timeline, slot, part); });
  attachment(slot, part);
  const model::Attachment* shown = rig_.shown(slot);
  if (shown != nullptr && (shown->kind == AttachmentKind::text || shown->kind == AttachmentKind::particles))
    machine();
  if (engine_.sought && shown != nullptr && shown->kind == AttachmentKind::particles) {
    add(Feature::seek, [] { return "the particles were replayed from 0"; });
  }
  for (const Index other : rig_.pose.draw_order) {
    if (other == slot || part != SlotPart::any) break;
    if (const model::Attachment* mask = rig_.shown(other);
        mask != nullptr && mask->kind == AttachmentKind::clipping)
      content(other, *mask);
  }

  const Color& color = rig_.pose.slots[slot].color;
  add_fact("attachment", shown == nullptr ? "none" : describe_attachment(*shown));
  add_fact("slot colour", fmt::format("{:g}, {:g}, {:g}, {:g}", color.r, color.g, color.b, color.a));
  add_fact("bone", in_quotes(doc_.bone_names.name(doc_.slots[slot].bone)));
}

}  // namespace rigproof::openbone
