#include <fmt/core.h>

#include <algorithm>

#include "load/fields.h"
#include "play/stages.h"
#include "rigproof/error.h"

// What the slots' lists of displays hold.
namespace rigproof::dragonbones::play {
namespace {

std::shared_ptr<Node> build_guest(const Node& host, Index slot, const model::Armature& armature) {
  return build_node(host.world, armature, host.slots[slot].name + "/", host.depth + 1);
}

/// Once a rig is built, the reference looks for what a display nests in every file that it knows.
const model::Armature* namesake_guest(World& world, const model::Attachment& attachment) {
  for (const auto& file : world.files) {
    const Index found = file->armature_names.find(attachment.source);
    if (found == none) continue;
    const model::Armature* first = &file->armatures[found];
    return first != attachment.guest && world.meets(Defect::nested_namesake) ? first : attachment.guest;
  }
  return nullptr;
}

void fill_display(Node& node, Index slot, Display& display, Index index, bool building) {
  using Kind = model::Attachment::Kind;
  const model::Attachment* attachment = index == none ? nullptr : &node.attachment(index);
  display.visible = attachment && (attachment->kind == Kind::image || attachment->kind == Kind::mesh);
  display.own = nullptr;
  const model::Armature* guest = nullptr;
  if (attachment && attachment->kind == Kind::armature)
    guest = building ? attachment->guest : namesake_guest(node.world, *attachment);
  display.guest = guest ? build_guest(node, slot, *guest) : nullptr;
}

void set_display_count(Node& node, SlotState& slot, std::size_t count) {
  node.slots_stale = true;
  slot.displays.resize(std::max(slot.displays.size(), count));
  for (auto i = static_cast<Index>(slot.display_count); i < count; ++i) {
    if (i == slot.display && !slot.dropped)
      slot.dropped = std::make_unique<Display>(std::move(slot.displays[i]));
    slot.displays[i] = {.serial = ++node.world.last_serial};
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
      display.deform.clear();
      slot.attachment_stale = slot.attachment_stale || i == slot.chosen;
    }
    fill_display(node, index, display, attachment, false);
    slot.content_stale = slot.content_stale || i == slot.chosen;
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
    if (!display.deform.empty() && shaper() != before && !node.world.meets(Defect::stale_deform))
      display.deform.clear();
    slot.attachment_stale = slot.attachment_stale || on_show;
  }
  fill_display(node, index, display, attachment, false);
  slot.content_stale = slot.content_stale || on_show;
  slot.replaced = node.slots_stale = true;
}

/// Empties the current display, for the game to fill. Null if the slot's choice is past its list.
Display* vacate_display(Node& node, SlotState& slot) {
  node.slots_stale = true;
  if (slot.display_count == 0) {
    set_display_count(node, slot, 1);
    slot.chosen = 0;
    if (!node.world.meets(Defect::empty_slot)) slot.attachment_stale = true;
  }
  if (slot.chosen >= slot.display_count) return nullptr;
  Display& display = slot.displays[std::max(slot.chosen, 0)];
  display.visible = false;
  display.own = nullptr;
  display.guest = nullptr;
  slot.content_stale = slot.content_stale || slot.chosen >= 0;
  return &display;
}

}  // namespace

const std::vector<Index>* displays_in(const model::Armature& armature, Index skin, Index slot) {
  if (skin == none) return nullptr;
  const auto& slots = armature.skins[skin].slots;
  const auto found = slots.find(slot);
  return found == slots.end() ? nullptr : &found->second;
}

void build_displays(Node& node, Index index) {
  const std::vector<Index>* list = displays_in(node.armature, node.armature.default_skin, index);
  if (list == nullptr) return;
  SlotState& slot = node.slots[index];
  for (const Index attachment : *list) {
    Display& display = slot.displays.emplace_back(Display{.original = attachment, .attachment = attachment});
    fill_display(node, index, display, attachment, true);
    Display& first = slot.displays.front();
    if (attachment != none || (!first.visible && !first.guest) || !node.world.meets(Defect::null_display))
      continue;
    first.visible = false;
    first.guest = nullptr;
  }
  slot.display_count = static_cast<int>(slot.displays.size());
}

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
  if (armature == nullptr && !node.slots[index].guest) return;
  Display* display = vacate_display(node, node.slots[index]);
  if (display && armature) display->guest = build_guest(node, index, *armature);
}

void change_own_image(Node& node, Index index, std::shared_ptr<const OwnImage> image) {
  SlotState& slot = node.slots[index];
  const int place = std::max(slot.chosen, 0);
  if (!image && (place >= slot.display_count || !slot.displays[place].own)) return;
  if (Display* display = vacate_display(node, slot)) {
    display->visible = !image;
    display->own = std::move(image);
  }
}

}  // namespace rigproof::dragonbones::play
