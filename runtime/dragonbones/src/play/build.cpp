#include <algorithm>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using AttachmentKind = model::Attachment::Kind;

std::shared_ptr<Node> build_guest(const Node& host, Index slot, const model::Armature& armature) {
  return build_node(host.world, armature, host.slots[slot].name + "/", host.depth + 1);
}

void fill_display(Node& node, Index slot, Display& display, Index index) {
  const model::Attachment* attachment = index == none ? nullptr : &node.armature.attachments[index];
  display.visible =
      attachment && (attachment->kind == AttachmentKind::image || attachment->kind == AttachmentKind::mesh);
  display.guest = attachment && attachment->armature != none
                      ? build_guest(node, slot, node.world.model.armatures[attachment->armature])
                      : nullptr;
}

const std::vector<Index>* displays_in(const Node& node, Index skin, Index slot) {
  const auto& slots = node.armature.skins[skin].slots;
  const auto found = slots.find(slot);
  return found == slots.end() ? nullptr : &found->second;
}

void build_displays(Node& node, Index index) {
  const std::vector<Index>* list = displays_in(node, node.skin, index);
  if (list == nullptr) return;
  SlotState& slot = node.slots[index];
  for (const Index attachment : *list) {
    fill_display(node, index, slot.displays.emplace_back(Display{.attachment = attachment}), attachment);
    Display& first = slot.displays.front();
    if (attachment != none || (!first.visible && !first.guest) || !node.world.meets(Defect::null_display))
      continue;
    first.visible = false;
    first.guest = nullptr;
  }
  slot.display_count = static_cast<int>(slot.displays.size());
}

void build_slots(Node& node) {
  // Quirk: an armature without a skin has no slots, not even for its events to name.
  if (node.skin == none) return;
  node.slots.reserve(node.armature.slots.size());
  node.slots_on_bones.reserve(node.armature.slots.size());
  for (const model::Slot& source : node.armature.slots) {
    const auto index = static_cast<Index>(node.slots.size());
    node.slots.push_back(SlotState{.name = node.path + source.name,
                                   .animated = source.display,
                                   .tint = source.tint,
                                   .alpha = source.alpha,
                                   .z_index = source.z_index,
                                   .z_order = source.z_order});
    build_displays(node, index);
    choose_display(node, index, source.display);
    node.draw_order.push_back(index);
  }
}

void build_skeleton(Node& node) {
  const model::Armature& armature = node.armature;
  node.bones.reserve(armature.bones.size());
  for (const model::Bone& bone : armature.bones) node.bones.push_back({.alpha = bone.alpha});
  node.matrices.resize(armature.bones.size());
  for (const model::Surface& surface : armature.surfaces) {
    const std::vector<double> numbers(std::size_t{surface.columns + 1} * (surface.rows + 1) * 2);
    node.surfaces.push_back({numbers, numbers});
    if (surface.columns > surface.rows)
      node.surfaces.back().first_facets.resize(std::size_t{surface.columns} * 2);
  }
  for (const model::Ik& ik : armature.iks) node.iks.push_back({ik.bend_positive, ik.weight});
  node.memos.resize(armature.memo_count);
  node.paths.resize(armature.paths.size());
}

// Most armatures need few of these, and each costs memory in every instance.
void make_claims(Node& node) {
  using model::Channel;
  const model::Armature& armature = node.armature;
  Claims& claims = node.claims;
  claims.transforms.resize(armature.bones.size());
  if (!armature.surfaces.empty()) claims.surfaces.resize(armature.bones.size());
  if (armature.animates(Channel::bone_alpha)) claims.bone_alphas.resize(armature.bones.size());
  if (armature.animates(Channel::slot_alpha)) claims.slot_alphas.resize(armature.slots.size());
  if (armature.animates(Channel::z_index)) claims.z_indices.resize(armature.slots.size());
  if (!armature.animates(Channel::deform)) return;
  claims.deforms.resize(armature.attachments.size());
  claims.named_deforms.resize(armature.namesakes.size());
  claims.name_uses.resize(armature.namesakes.size());
}

void redress(Node& node, Index index, const std::vector<Index>& list, const std::vector<Index>* defaults) {
  SlotState& slot = node.slots[index];
  slot.displays.resize(std::max(slot.displays.size(), list.size()));
  for (int i = 0; i < static_cast<int>(list.size()); ++i) {
    Display& display = slot.displays[i];
    if (i >= slot.display_count) {
      if (static_cast<Index>(i) == slot.display && !slot.dropped)
        slot.dropped = std::make_unique<Display>(std::move(display));
      display = {.serial = ++node.world.last_serial};
    }
    if (display.attachment != list[i]) {
      // Quirk: a null entry draws nothing, but keeps the default skin's box or path.
      const bool falls_back = list[i] == none && defaults && i < static_cast<int>(defaults->size());
      display.attachment = falls_back ? (*defaults)[i] : list[i];
      display.deform.clear();
      slot.attachment_stale = slot.attachment_stale || i == slot.chosen;
    }
    fill_display(node, index, display, list[i]);
    slot.content_stale = slot.content_stale || i == slot.chosen;
  }
  slot.display_count = static_cast<int>(list.size());
}

}  // namespace

Node::~Node() {
  // A game's handle may keep a guest for longer.
  for (const SlotState& slot : slots) {
    if (slot.guest) slot.guest->host = nullptr;
  }
}

std::shared_ptr<Node> build_node(World& world, const model::Armature& armature, std::string path,
                                 std::size_t depth) {
  auto node = std::make_shared<Node>(world, armature);
  node->id = RigId{++world.last_serial};
  node->path = std::move(path);
  node->depth = depth;
  node->skin = armature.default_skin;
  build_skeleton(*node);
  build_slots(*node);
  make_claims(*node);
  advance_node(*node, 0);
  return node;
}

void change_skin(Node& node, Index skin) {
  node.skin = skin;
  node.slots_stale = true;
  for (Index slot = 0; slot < node.slots.size(); ++slot) {
    const std::vector<Index>* defaults = displays_in(node, node.armature.default_skin, slot);
    const std::vector<Index>* own = displays_in(node, skin, slot);
    if (own || defaults) redress(node, slot, own ? *own : *defaults, defaults);
  }
}

void change_guest(Node& node, Index index, const model::Armature* armature) {
  SlotState& slot = node.slots[index];
  if (armature == nullptr && !slot.guest) return;
  node.slots_stale = true;
  if (slot.display_count == 0) {
    slot.displays.resize(1);
    slot.display_count = 1;
    slot.chosen = 0;
    if (!node.world.meets(Defect::empty_slot)) slot.attachment_stale = true;
  }
  if (slot.chosen >= slot.display_count) return;
  Display& display = slot.displays[std::max(slot.chosen, 0)];
  display.guest = armature ? build_guest(node, index, *armature) : nullptr;
  display.visible = false;
  slot.content_stale = slot.content_stale || slot.chosen >= 0;
}

}  // namespace rigproof::dragonbones::play
