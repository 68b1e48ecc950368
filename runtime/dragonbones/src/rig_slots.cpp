#include <fmt/core.h>

#include <algorithm>

#include "access.h"
#include "load/bounds.h"
#include "load/fields.h"
#include "node_lookup.h"
#include "play/stages.h"

// The calls of Rig that change what its slots show, or take something from a donor.
namespace rigproof::dragonbones {
namespace {

void require_room_to_nest(const play::Node& node) {
  if (node.nesting->depth >= load::max_depth)
    throw Error("rigs cannot nest more than " + counted(load::max_depth, "level"));
}

/// Calls `change` with the donor's armature. The world keeps the donor's asset, unless that throws.
template <class Change>
void with_donor(play::Node& node, const Donor& donor, const Change& change) {
  const std::shared_ptr<const model::Model>& file = Access::shared_model(donor.asset);
  const model::Armature& armature = donor.rig ? armature_named(*file, *donor.rig) : file->armatures.front();
  require_room_to_nest(node);
  auto& files = node.world.files;
  const bool is_new = std::ranges::find(files, file) == files.end();
  if (is_new) files.push_back(file);
  try {
    change(armature);
  } catch (const Error&) {
    if (is_new) files.pop_back();
    throw;
  }
  node.world.forget_output();
}

void require_same_scale(const play::Node& node, const Donor& donor) {
  const model::Model& theirs = Access::model(donor.asset);
  if (theirs.scale == node.armature.model->scale) return;
  throw Error(theirs.file, fmt::format("it is loaded at the scale {}, and the rig {} at {}", theirs.scale,
                                       load::quote(node.armature.name), node.armature.model->scale));
}

const std::vector<model::Index>& default_displays(const model::Armature& donor, std::string_view slot) {
  const model::Index index = look_up(donor.slot_names, donor.slots, "slot", slot, *donor.model);
  if (const auto* list = play::displays_in(donor, donor.default_skin, index)) return *list;
  throw Error(donor.model->file, fmt::format("the default skin of the rig {} has no display for the slot {}",
                                             load::quote(donor.name), load::quote(slot)));
}

model::Index display_named(const model::Armature& donor, std::string_view slot, std::string_view name) {
  std::vector<std::string> names;
  for (const model::Index index : default_displays(donor, slot)) {
    if (index == model::none) continue;
    if (donor.attachments[index].name == name) return index;
    names.push_back(donor.attachments[index].name);
  }
  throw Error(donor.model->file, unknown_name("display", name, names));
}

}  // namespace

void Rig::set_skin(std::string_view skin) {
  const model::Armature& armature = node().armature;
  play::change_skin(node(), armature,
                    look_up(armature.skin_names, armature.skins, "skin", skin, *armature.model), {});
  world_->forget_output();
}

void Rig::set_display(std::string_view slot, int index) {
  const model::Index found = slot_named(node(), slot);
  play::choose_display(*node_, found, index);
  play::update_slot(*node_, found);
  world_->forget_output();
}

void Rig::nest(std::string_view slot, std::optional<std::string_view> armature) {
  const model::Index found = slot_named(node(), slot);
  require_room_to_nest(*node_);
  play::change_guest(*node_, found, armature ? &armature_named(*node_->armature.model, *armature) : nullptr);
}

void Rig::nest_from(std::string_view slot, const Donor& donor) {
  const model::Index found = slot_named(node(), slot);
  with_donor(*node_, donor,
             [&](const model::Armature& armature) { play::change_guest(*node_, found, &armature); });
}

void Rig::set_slot_visible(std::string_view slot, bool visible) {
  node().slots[slot_named(node(), slot)].hidden = !visible;
  world_->drawing.items_current = false;
}

void Rig::set_display_controller(std::string_view slot, std::optional<std::string_view> controller) {
  const model::Index found = slot_named(node(), slot);
  node_->slots[found].extras.edit().controller = controller;
  node_->has_controllers = true;
}

void Rig::attach(std::string_view slot, std::optional<OwnAttachment> attachment) {
  const model::Index found = slot_named(node(), slot);
  if (!attachment) return play::change_own_image(*node_, found, nullptr);
  const auto [left, top, width, height] = attachment->area;
  for (const double number : {left, top, width, height}) require_finite(number, "an area");
  const play::OwnImage image{
      std::move(attachment->texture),
      {{{left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}}}};
  play::change_own_image(*node_, found, std::make_shared<const play::OwnImage>(image));
}

void Rig::replace_display(std::string_view slot, const Donor& donor, std::string_view display,
                          const DisplayDef& def) {
  const model::Index found = slot_named(node(), slot);
  const play::SlotState& state = node_->slots[found];
  const int place = def.index.value_or(std::max(state.chosen, 0));
  if (place < 0 || place >= state.display_count) {
    throw Error(node_->armature.model->file,
                fmt::format("the slot {} has {}, so none at {} to replace", load::quote(slot),
                            counted(state.display_count, "display"), place));
  }
  require_same_scale(*node_, donor);
  with_donor(*node_, donor, [&](const model::Armature& armature) {
    const model::Index attachment = display_named(armature, def.from_slot ? *def.from_slot : slot, display);
    play::replace_display(*node_, found, place, armature, attachment);
  });
}

void Rig::replace_displays(std::string_view slot, const Donor& donor,
                           std::optional<std::string_view> from_slot) {
  const model::Index found = slot_named(node(), slot);
  require_same_scale(*node_, donor);
  with_donor(*node_, donor, [&](const model::Armature& armature) {
    play::replace_displays(*node_, found, armature, default_displays(armature, from_slot.value_or(slot)));
  });
}

void Rig::replace_skin(const Donor& donor, std::string_view skin, const SkinDef& def) {
  require_same_scale(node(), donor);
  for (const std::string& slot : def.exclude) slot_named(*node_, slot);
  with_donor(*node_, donor, [&](const model::Armature& armature) {
    const model::Index found =
        skin == "default" && armature.default_skin != model::none
            ? armature.default_skin
            : look_up(armature.skin_names, armature.skins, "skin", skin, *armature.model);
    play::change_skin(*node_, armature, found, def);
    node_->extras.edit().skin_donor = &armature;
  });
}

void Rig::replace_animations(const Donor& donor, bool keep_others) {
  require_same_scale(node(), donor);
  with_donor(*node_, donor, [&](const model::Armature& armature) {
    play::replace_animations(*node_, armature, keep_others);
  });
}

SlotView Rig::slot(std::string_view name) {
  const model::Index found = slot_named(node(), name);
  const play::SlotState& state = node_->slots[found];
  const model::Index shown = state.display == model::none ? model::none : state.shown().attachment;
  const Matrix own = play::slot_matrix(*node_, found);
  return {.index = state.chosen,
          .display = shown == model::none ? std::string_view() : node_->attachment(shown).name,
          .matrix = placement() ? compose(*placement(), own) : own,
          .visible = !state.hidden};
}

}  // namespace rigproof::dragonbones
