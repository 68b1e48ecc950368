#include <fmt/core.h>

#include <algorithm>

#include "load/fields.h"
#include "play/stages.h"
#include "rigproof/error.h"

// How a game changes the slots' lists of displays.
namespace rigproof::dragonbones::play {
namespace {

void set_display_count(Node& node, SlotState& slot, std::size_t count) {
  node.slots_stale = true;
  if (count > slot.displays.size()) {
    std::vector<Display> more(count);
    std::ranges::move(slot.displays, more.begin());
    slot.displays = slot.extras.edit().displays = std::move(more);
  }
  for (auto i = static_cast<Index>(slot.display_count); i < count; ++i) {
    if (i == slot.display && !slot.extras->dropped)
      slot.extras.edit().dropped = std::make_unique<Display>(std::move(slot.displays[i]));
    slot.displays[i] = {};
    slot.displays[i].extras.edit().serial = ++node.world.last_serial;
  }
  slot.display_count = static_cast<int>(count);
}

void redress(Node& node, Index index, const model::Armature& donor, const std::vector<Index>& list) {
  SlotState& slot = node.slots[index];
  const std::vector<Index>* defaults = displays_in(node.armature, node.armature.default_skin, index);
  set_display_count(node, slot, list.size());
  for (int i = 0; i < slot.display_count; ++i) {
    Display& display = slot.displays[i];
    const Index attachment = borrow_attachment(node, donor, list[i]);
    if (display.original != attachment) {
      // Quirk: a null entry draws nothing, but keeps the default skin's box or path.
      const bool falls_back = attachment == none && defaults && i < static_cast<int>(defaults->size());
      display.original = falls_back ? (*defaults)[i] : attachment;
      display.attachment = combine_attachments(node, display.original, display.replacement);
      if (display.extras) display.extras.edit().deform.clear();
      slot.attachment_stale = slot.attachment_stale || i == slot.chosen;
    }
    put_content(node, slot, i, content_of(node, index, attachment, false));
  }
}

void empty_slot(Node& node, SlotState& slot) {
  set_display_count(node, slot, 0);
  if (slot.display != none && !node.world.meets(Defect::stuck_display))
    slot.attachment_stale = slot.content_stale = true;
}

void put_over(Node& node, Index index, Index place, Index attachment) {
  SlotState& slot = node.slots[index];
  Display& display = slot.displays[place];
  const bool on_show = static_cast<int>(place) == slot.chosen;
  const bool restores = attachment == display.original;
  const Index replacement = restores ? none : attachment;
  if (replacement != display.replacement && !(restores && node.world.meets(Defect::stuck_display))) {
    const auto shaper = [&] {
      return display.attachment == none ? nullptr : node.attachment(display.attachment).shaper;
    };
    const model::Attachment* before = shaper();
    display.replacement = replacement;
    display.attachment = combine_attachments(node, display.original, replacement);
    if (!display.extras->deform.empty() && shaper() != before && !node.world.meets(Defect::stale_deform))
      display.extras.edit().deform.clear();
    slot.attachment_stale = slot.attachment_stale || on_show;
  }
  Content content = content_of(node, index, attachment, false);
  if (display.original != none && node.attachment(display.original).kind == model::Attachment::Kind::mesh)
    content.as_mesh = true;
  put_content(node, slot, place, std::move(content));
  slot.replaced = node.slots_stale = true;
}

/// The place of the display that the game fills, or none if the slot's choice is past its list.
Index place_to_fill(Node& node, SlotState& slot) {
  node.slots_stale = true;
  if (slot.display_count == 0) {
    set_display_count(node, slot, 1);
    slot.chosen = 0;
    if (!node.world.meets(Defect::empty_slot)) slot.attachment_stale = true;
  }
  return slot.chosen < slot.display_count ? static_cast<Index>(std::max(slot.chosen, 0)) : none;
}

}  // namespace

void change_skin(Node& node, const model::Armature& donor, Index skin, const SkinDef& def) {
  std::vector<std::pair<Index, const std::vector<Index>*>> changes;
  bool matches = &donor == &node.armature;
  for (Index slot = 0; slot < node.slots.size(); ++slot) {
    const std::string& name = node.armature.slots[slot].name;
    const Index theirs = donor.slot_names.find(name);
    const std::vector<Index>* list = displays_in(donor, skin, theirs);
    if (list == nullptr) list = displays_in(donor, donor.default_skin, theirs);
    matches = matches || list != nullptr;
    if (std::ranges::count(def.exclude, name) > 0 || (list == nullptr && !def.clear_others)) continue;
    if (list != nullptr) require_bones(node, donor, *list);
    changes.emplace_back(slot, list);
  }
  if (!matches) {
    throw Error(donor.model->file, fmt::format("the skin {} of the rig {} dresses no slot of the rig {}",
                                               load::quote(donor.skins[skin].name), load::quote(donor.name),
                                               load::quote(node.armature.name)));
  }
  node.skin = &donor.skins[skin];
  for (const auto& [slot, list] : changes)
    list ? redress(node, slot, donor, *list) : empty_slot(node, node.slots[slot]);
}

void replace_display(Node& node, Index slot, Index place, const model::Armature& donor, Index attachment) {
  require_bones(node, donor, {&attachment, 1});
  put_over(node, slot, place, borrow_attachment(node, donor, attachment));
}

void replace_displays(Node& node, Index slot, const model::Armature& donor, const std::vector<Index>& list) {
  require_bones(node, donor, list);
  set_display_count(node, node.slots[slot], list.size());
  for (Index place = 0; place < list.size(); ++place)
    put_over(node, slot, place, borrow_attachment(node, donor, list[place]));
}

void change_guest(Node& node, Index index, const model::Armature* armature) {
  SlotState& slot = node.slots[index];
  if (armature == nullptr && !slot.guest()) return;
  if (const Index place = place_to_fill(node, slot); place != none)
    put_content(node, slot, place,
                {.guest = armature ? build_node(node.world, *armature, &node, index) : nullptr});
}

void change_own_image(Node& node, Index index, std::shared_ptr<const OwnImage> image) {
  SlotState& slot = node.slots[index];
  const int current = std::max(slot.chosen, 0);
  if (!image && (current >= slot.display_count || !slot.displays[current].extras->own)) return;
  const Index place = place_to_fill(node, slot);
  if (place == none) return;
  const Index attachment = slot.displays[place].attachment;
  const bool has_shape = attachment != none && node.attachment(attachment).shape != nullptr;
  put_content(node, slot, place, {.visible = !image, .as_mesh = has_shape, .own = std::move(image)});
}

}  // namespace rigproof::dragonbones::play
