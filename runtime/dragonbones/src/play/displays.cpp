#include "play/stages.h"

// What the slots' lists of displays hold.
namespace rigproof::dragonbones::play {
namespace {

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

}  // namespace

void put_content(Node& node, SlotState& slot, Index place, Content content) {
  Display& display = slot.displays[place];
  const bool holds_same = content.own == display.extras->own && content.guest == display.extras->guest;
  const bool same = holds_same && content.visible == display.visible &&
                    (!content.visible || content.as_mesh == display.as_mesh);
  display.visible = content.visible;
  display.as_mesh = content.as_mesh;
  if (!holds_same) {
    display.extras.edit().own = std::move(content.own);
    display.extras.edit().guest = std::move(content.guest);
  }
  if (static_cast<int>(place) != slot.chosen || slot.content_stale) return;
  // The reference looks for a change in the entry, though a slot whose list has grown may show something
  // else.
  const bool out_of_step = slot.visible != display.visible || slot.own() || slot.guest();
  if (!same) {
    slot.content_stale = true;
  } else if (out_of_step && !node.world.meets(Defect::stuck_display)) {
    slot.attachment_stale = slot.content_stale = true;
  }
}

Content content_of(Node& node, Index slot, Index index, bool building) {
  using Kind = model::Attachment::Kind;
  if (index == none) return {};
  const model::Attachment& attachment = node.attachment(index);
  if (attachment.kind == Kind::image) return {.visible = true};
  if (attachment.kind == Kind::mesh) return {.visible = true, .as_mesh = true};
  if (attachment.kind != Kind::armature) return {};
  const model::Armature* guest = building ? attachment.guest : namesake_guest(node.world, attachment);
  return {.guest = guest ? build_node(node.world, *guest, &node, slot) : nullptr};
}

const std::vector<Index>* displays_in(const model::Armature& armature, Index skin, Index slot) {
  if (skin == none) return nullptr;
  const auto& slots = armature.skins[skin].slots;
  const auto found = slots.find(slot);
  return found == slots.end() ? nullptr : &found->second;
}

void build_displays(Node& node, Index index, std::span<Display> room) {
  const std::vector<Index>* list = displays_in(node.armature, node.armature.default_skin, index);
  if (list == nullptr) return;
  SlotState& slot = node.slots[index];
  slot.displays = room.first(list->size());
  for (Index place = 0; place < list->size(); ++place) {
    const Index attachment = slot.displays[place].original = slot.displays[place].attachment = (*list)[place];
    put_content(node, slot, place, content_of(node, index, attachment, true));
    Display& first = slot.displays.front();
    if (attachment != none || (!first.visible && !first.extras->guest) ||
        !node.world.meets(Defect::null_display))
      continue;
    first.visible = false;
    first.extras = {};
  }
  slot.display_count = static_cast<int>(slot.displays.size());
}

}  // namespace rigproof::dragonbones::play
