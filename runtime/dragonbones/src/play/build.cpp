#include <memory>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

/// Hands out the arrays behind a node, one after the other. Without a block it only adds up their sizes.
class Carver {
 public:
  explicit Carver(void* block = nullptr) : block_(static_cast<std::byte*>(block)) {}

  template <class Thing>
  std::span<Thing> take(std::size_t count) {
    const std::size_t start = (size_ + alignof(Thing) - 1) / alignof(Thing) * alignof(Thing);
    size_ = start + count * sizeof(Thing);
    if (block_ == nullptr) return {};
    auto* first = reinterpret_cast<Thing*>(block_ + start);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::byte* block_;
  std::size_t size_ = sizeof(Node);
};

struct Arrays {
  Arrays(const model::Armature& armature, Carver& carver)
      : bones(carver.take<BoneState>(armature.bones.size())),
        memos(carver.take<Memo>(armature.memo_count)),
        iks(carver.take<IkState>(armature.iks.size())),
        slots(carver.take<SlotState>(slot_count(armature))),
        displays(carver.take<Display>(armature.display_count)),
        draw_order(carver.take<Index>(slot_count(armature))) {}

  // Quirk: an armature without a skin has no slots, not even for its events to name.
  static std::size_t slot_count(const model::Armature& armature) {
    return armature.default_skin == none ? 0 : armature.slots.size();
  }

  std::span<BoneState> bones;
  std::span<Memo> memos;
  std::span<IkState> iks;
  std::span<SlotState> slots;
  std::span<Display> displays;
  std::span<Index> draw_order;
};

std::shared_ptr<Node> allocate_node(World& world, const model::Armature& armature) {
  Carver measure;
  (void)Arrays(armature, measure);
  void* block = ::operator new(measure.size());
  Carver carver(block);
  const Arrays arrays(armature, carver);
  Node* node = new (block) Node(world, armature);
  node->bones = arrays.bones;
  node->memos = arrays.memos.data();
  node->iks = arrays.iks;
  node->slots = arrays.slots;
  node->displays = arrays.displays;
  node->draw_order = arrays.draw_order;
  return {node, [](Node* made) {
            std::destroy_at(made);
            ::operator delete(made);
          }};
}

void build_nesting(Node& node, const Node& host, Index host_slot) {
  Nesting& nesting = node.nesting.edit();
  nesting.path = host.slot_name(host_slot) + "/";
  nesting.depth = host.nesting->depth + 1;
  nesting.slot_names.reserve(node.slots.size());
  for (Index slot = 0; slot < node.slots.size(); ++slot)
    nesting.slot_names.push_back(nesting.path + node.armature.slots[slot].name);
}

void build_slots(Node& node) {
  if (node.armature.default_skin == none) return;
  node.skin = &node.armature.skins[node.armature.default_skin];
  std::span<Display> room = node.displays;
  for (Index index = 0; index < node.slots.size(); ++index) {
    const model::Slot& source = node.armature.slots[index];
    node.slots[index].animated = source.display;
    node.slots[index].z_order = source.z_order;
    build_displays(node, index, room);
    room = room.subspan(node.slots[index].displays.size());
    choose_display(node, index, source.display);
    node.draw_order[index] = index;
  }
}

void build_skeleton(Node& node) {
  const model::Armature& armature = node.armature;
  for (const model::Surface& surface : armature.surfaces) {
    const std::size_t points = std::size_t{surface.columns + 1} * (surface.rows + 1);
    SurfaceState& state = node.extras.edit().surfaces.emplace_back(points * 2);
    if (surface.columns > surface.rows) state.first_facets.resize(std::size_t{surface.columns} * 2);
  }
  for (Index ik = 0; ik < node.iks.size(); ++ik)
    node.iks[ik] = {armature.iks[ik].bend_positive, armature.iks[ik].weight};
  if (!armature.paths.empty()) node.extras.edit().paths.resize(armature.paths.size());
}

}  // namespace

Node::~Node() {
  // A game's handle may keep a guest for longer.
  for (const SlotState& slot : slots) {
    if (Node* guest = slot.guest()) guest->host = nullptr;
  }
  std::destroy(slots.begin(), slots.end());
  std::destroy(displays.begin(), displays.end());
}

Paint& Node::edit_paint() {
  if (paint) return *paint;
  auto made = std::make_unique<Paint>();
  made->bones.reserve(bones.size());
  for (const model::Bone& bone : armature.bones) made->bones.push_back({bone.alpha, bone.world_alpha});
  made->slots.reserve(slots.size());
  for (const model::Slot& slot : std::span(armature.slots).first(slots.size()))
    made->slots.push_back({slot.tint, slot.alpha, slot.world_alpha, slot.z_index});
  paint = std::move(made);
  return *paint;
}

Borrowed& Node::edit_borrowed() {
  if (!extras->borrowed) extras.edit().borrowed = std::make_unique<Borrowed>();
  return *extras->borrowed;
}

std::shared_ptr<Node> build_node(World& world, const model::Armature& armature, const Node* host,
                                 Index host_slot) {
  std::shared_ptr<Node> node = allocate_node(world, armature);
  node->id = RigId{++world.last_serial};
  if (host != nullptr) build_nesting(*node, *host, host_slot);
  build_skeleton(*node);
  build_slots(*node);
  advance_node(*node, 0);
  return node;
}

}  // namespace rigproof::dragonbones::play
