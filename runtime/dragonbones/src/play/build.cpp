#include <algorithm>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

void build_slots(Node& node) {
  // Quirk: an armature without a skin has no slots, not even for its events to name.
  if (node.armature.default_skin == none) return;
  node.skin = &node.armature.skins[node.armature.default_skin];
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

  build_skeleton(*node);
  build_slots(*node);
  make_claims(*node, armature.channels);
  advance_node(*node, 0);
  return node;
}

// Most armatures need few of these, and each costs memory in every instance.
void make_claims(Node& node, std::uint64_t channels) {
  using model::Channel;
  const model::Armature& armature = node.armature;
  const auto animates = [&](Channel channel) { return (channels >> static_cast<int>(channel) & 1) != 0; };
  Claims& claims = node.claims;
  claims.transforms.resize(armature.bones.size());
  if (!armature.surfaces.empty()) claims.surfaces.resize(armature.bones.size());
  if (animates(Channel::bone_alpha)) claims.bone_alphas.resize(armature.bones.size());
  if (animates(Channel::slot_alpha)) claims.slot_alphas.resize(armature.slots.size());
  if (animates(Channel::z_index)) claims.z_indices.resize(armature.slots.size());
  if (!animates(Channel::deform) && claims.name_uses.empty()) return;
  const Borrowed* borrowed = node.borrowed.get();
  claims.deforms.resize(armature.attachments.size() + (borrowed ? borrowed->attachments.size() : 0));
  claims.named_deforms.resize(armature.namesakes.size() + (borrowed ? borrowed->namesakes.size() : 0));
  claims.name_uses.resize(claims.named_deforms.size());
}

}  // namespace rigproof::dragonbones::play
