#include <algorithm>

#include "play/frame_cache.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

/// The reference tells attachments apart by their region and geometry alone.
bool look_alike(const Node& node, Index a, Index b) {
  const auto looks = [&](Index index) -> std::pair<const model::Region*, const model::Attachment*> {
    if (index == none) return {};
    return {node.attachment(index).texture, node.attachment(index).shaper};
  };
  return looks(a) == looks(b);
}

bool placed_alike(const Node& node, Index a, Index b) {
  const model::Attachment plain;
  const model::Attachment& one = a == none ? plain : node.attachment(a);
  const model::Attachment& other = b == none ? plain : node.attachment(b);
  return one.placement == other.placement && one.pivot == other.pivot && one.corners == other.corners;
}

void update_attachment(Node& node, SlotState& slot) {
  const Index display = slot.chosen >= 0 && slot.chosen < slot.display_count ? slot.chosen : none;
  const Index attachment = display == none ? none : slot.displays[display].attachment;
  const bool unnoticed =
      display == slot.display && !slot.extras->dropped && look_alike(node, attachment, slot.attachment);
  if (!unnoticed ||
      (!placed_alike(node, attachment, slot.placement) && !node.world.meets(Defect::stale_placement))) {
    slot.placement = attachment;
    slot.matrix_stale = true;
  }
  if (slot.extras) slot.extras.edit().dropped.reset();
  slot.display = display;
  slot.attachment = attachment;
}

void welcome_guest(Node& node, Index index) {
  const SlotState& slot = node.slots[index];
  Node& guest = *slot.guest();
  node.has_hosted = true;
  guest.host = &node;
  guest.host_slot = index;
  set_scheduled(guest, node.turn != none);
  if (!guest.inherits_animation) return;
  if (node.world.frame_cache) pass_cache_rate_on(node, guest);
  const Index attachment = slot.shown().attachment;
  if (attachment == none || !node.attachment(attachment).has_actions) return start_default(guest);
  // Quirk: these go before the orders of this frame's keys, and in reverse.
  for (const std::string& animation : node.attachment(attachment).entry_animations) {
    node.orders.insert(node.orders.begin(), {.animation = animation, .slot = index});
  }
}

void update_content(Node& node, Index index) {
  SlotState& slot = node.slots[index];
  const Display* display = slot.display == none ? nullptr : &slot.shown();
  const bool visible = display && display->visible;
  if (visible != slot.visible && !slot.matrix_stale) {
    // The reference does not notice an image either, when a skin alone brings it or takes it away.
    const bool is_mesh = slot.attachment != none && node.attachment(slot.attachment).shape != nullptr;
    slot.matrix_stale = is_mesh || !node.world.meets(Defect::stale_placement);
  }
  slot.visible = visible;
  if (!slot.extras && !(display && display->extras)) return;
  if (slot.own() != (display ? display->extras->own.get() : nullptr)) {
    slot.extras.edit().own = display ? display->extras->own : nullptr;
    slot.matrix_stale = true;
  }
  if (slot.guest() == (display ? display->extras->guest.get() : nullptr)) return;

  if (Node* leaver = slot.guest()) {
    leaver->host = nullptr;
    set_scheduled(*leaver, false);
    if (leaver->inherits_animation) release_all(*leaver);
  }
  slot.extras.edit().guest = display ? display->extras->guest : nullptr;
  slot.extras.edit().swapped_at = node.world.tick;
  slot.matrix_stale = true;
  if (slot.guest()) welcome_guest(node, index);
}

/// Whether what the slot shows goes through its matrix.
bool has_matrix(const Node& node, Index index) {
  const SlotState& slot = node.slots[index];
  if (!slot.visible || slot.attachment == none) return slot.visible || slot.guest() || slot.own();
  // Quirk: a mesh that is skinned or lies on a surface ignores its own transform.
  const model::Attachment& attachment = node.attachment(slot.attachment);
  return attachment.shape == nullptr ||
         (!attachment.skinned && node.armature.bones[node.armature.slots[index].bone].surface == none);
}

const Matrix& placement_of(const Node& node, Index slot) {
  static constexpr Matrix identity;
  const Index attachment = node.slots[slot].placement;
  return attachment == none ? identity : node.attachment(attachment).placement;
}

/// A path may move a bone after its turn, a surface has many matrices, and a cache brings its own.
bool can_follow_bone(const Node& node, Index slot) {
  return node.armature.paths.empty() && !node.extras->cache &&
         node.armature.bones[node.armature.slots[slot].bone].surface == none;
}

/// Says whether the slot needs an update in every frame.
bool update_matrix(Node& node, Index index) {
  if (!update_look(node, index)) return false;
  SlotState& slot = node.slots[index];
  if (slot.follows_bone) return false;
  if (!slot.matrix_stale && !node.bones[node.armature.slots[index].bone].moved) return true;
  slot.matrix_stale = false;
  slot.follows_bone = can_follow_bone(node, index);
  if (slot.follows_bone) {
    node.world.drawing.items_current = false;
    return false;
  }
  slot.extras.edit().matrix = slot_matrix(node, index);
  if (node.extras->cache) node.extras->cache->shown.slots[index] = none;
  return true;
}

}  // namespace

void choose_display(Node& node, Index slot_index, int index) {
  SlotState& slot = node.slots[slot_index];
  if (slot.chosen == index) return;
  node.slots_stale = true;
  // Quirk: an index past the end means the last display.
  slot.chosen = std::min(index, slot.display_count - 1);
  slot.attachment_stale = true;
  slot.content_stale = true;
}

void update_alphas(Node& node) {
  const double inherited = node.host ? node.host->world_alpha(node.host_slot) : 1;
  if (!node.alpha_stale && (inherited == node.alpha || node.world.meets(Defect::nested_alpha))) return;
  node.alpha_stale = false;
  node.alpha = inherited;
  if (!node.paint && inherited == 1) return;
  auto& [bones, slots] = node.edit_paint();
  note_repaint(node);
  for (std::size_t i = 0; i < bones.size(); ++i) {
    const Index parent = node.armature.bones[i].parent;
    bones[i].world_alpha = bones[i].alpha * (parent == none ? node.alpha : bones[parent].world_alpha);
  }
  for (std::size_t i = 0; i < slots.size(); ++i)
    slots[i].world_alpha = slots[i].alpha * bones[node.armature.slots[i].bone].world_alpha;
}

vector::Factors shown_matrix(const Node& node, Index index) {
  const SlotState& slot = node.slots[index];
  if (!slot.follows_bone) return {&slot.extras->matrix, nullptr};
  return {&node.bones[node.armature.slots[index].bone].matrix, &placement_of(node, index)};
}

void hold_matrix(Node& node, Index index) {
  SlotState& slot = node.slots[index];
  if (!slot.follows_bone) return;
  slot.extras.edit().matrix = shown_matrix(node, index).product();
  slot.follows_bone = false;
  node.world.drawing.items_current = false;
}

void hold_changing_slots(Node& node) {
  for (Index index = 0; index < node.slots.size(); ++index) {
    if (node.slots[index].attachment_stale || node.slots[index].content_stale) hold_matrix(node, index);
  }
}

Matrix slot_matrix(Node& node, Index slot) {
  const Matrix& local = placement_of(node, slot);
  return compose(matrix_at(node, node.armature.slots[slot].bone, {local.x, local.y}), local);
}

bool update_look(Node& node, Index index) {
  SlotState& slot = node.slots[index];
  if (slot.attachment_stale || slot.content_stale) {
    hold_matrix(node, index);
    node.world.drawing.items_current = false;
  }
  if (slot.attachment_stale) update_attachment(node, slot);
  if (slot.content_stale) update_content(node, index);
  slot.attachment_stale = false;
  slot.content_stale = false;
  return has_matrix(node, index);
}

void update_slot(Node& node, Index index) {
  if (update_matrix(node, index)) node.slots_stale = true;
}

void update_slots(Node& node) {
  node.slots_stale = false;
  for (const Index slot : node.draw_order) update_slot(node, slot);
}

}  // namespace rigproof::dragonbones::play
