#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

constexpr std::array<std::uint32_t, 6> quad_triangles{0, 1, 2, 0, 2, 3};

constexpr std::array<double, 8> whole_texture{0, 0, 1, 0, 1, 1, 0, 1};

void list_slot(Node& node, Index index, Index hosting) {
  const SlotState& slot = node.slots[index];
  DrawItem item{.name = slot.name, .indices = quad_triangles, .blend = node.armature.slots[index].blend};
  if (slot.own) {
    item.texture = slot.own->texture;
    item.uvs = whole_texture;
  } else {
    const model::Attachment& attachment = node.attachment(slot.attachment);
    if (attachment.page == nullptr) return;
    item.texture = attachment.page->image;
    item.uvs = attachment.uvs;
    if (attachment.shape) item.indices = attachment.shape->triangles;
    item.u_in_pixels = attachment.page->width <= 0;
    item.v_in_pixels = attachment.page->height <= 0;
  }
  node.world.drawing.pieces.push_back({&node, index, hosting});
  node.world.drawing.items.push_back(item);
}

void list_node(Node& node, Index hosting) {
  std::vector<Drawing::Hosting>& hostings = node.world.drawing.hostings;
  for (const Index index : node.draw_order) {
    const SlotState& slot = node.slots[index];
    if (node.hides(index)) continue;
    if (slot.guest) {
      hostings.push_back({hosting, &slot});
      list_node(*slot.guest, static_cast<Index>(hostings.size() - 1));
    } else if (slot.own || (slot.visible && slot.attachment != none)) {
      list_slot(node, index, hosting);
    }
  }
}

void list_items(World& world) {
  Drawing& drawing = world.drawing;
  drawing.items.clear();
  drawing.pieces.clear();
  drawing.hostings.clear();
  list_node(*world.root, none);

  std::size_t numbers = 0;
  for (const DrawItem& item : drawing.items) numbers += item.uvs.size();
  if (drawing.vertices.size() < numbers) drawing.vertices.resize(numbers);
  drawing.quads.clear();
  drawing.meshes.clear();
  double* next = drawing.vertices.data();
  for (Index i = 0; i < drawing.items.size(); ++i) {
    const auto [node, index, hosting] = drawing.pieces[i];
    const SlotState& slot = node->slots[index];
    if (!slot.own && node->attachment(slot.attachment).shape) {
      drawing.meshes.push_back(i);
    } else {
      const auto& corners = slot.own ? slot.own->corners : node->attachment(slot.placement).corners;
      drawing.quads.push_back({corners.data(), &slot.matrix,
                               hosting == none ? nullptr : &drawing.hostings[hosting].to_root, next});
    }
    DrawItem& item = drawing.items[i];
    item.vertices = {next, item.uvs.size()};
    next += item.uvs.size();
  }
}

void color_items(Drawing& drawing) {
  const auto alpha_of = [&](Index hosting) { return hosting == none ? 1 : drawing.hostings[hosting].alpha; };
  for (Drawing::Hosting& hosting : drawing.hostings)
    hosting.alpha = alpha_of(hosting.outer) * hosting.slot->tint[0];
  for (std::size_t i = 0; i < drawing.items.size(); ++i) {
    const Drawing::Piece& piece = drawing.pieces[i];
    const SlotState& slot = piece.node->slots[piece.slot];
    const model::Tint& tint = slot.tint;
    DrawItem& item = drawing.items[i];
    item.color = {tint[1], tint[2], tint[3], tint[0] * slot.world_alpha * alpha_of(piece.hosting)};
    item.color_offset = {tint[5] / 255, tint[6] / 255, tint[7] / 255, tint[4] / 255};
  }
}

/// Null if there is no deform. Only one that was meant for another skin's mesh can be too short.
const double* whole_deform(World& world, const std::vector<double>& offsets, Index width) {
  if (offsets.empty()) return nullptr;
  if (offsets.size() >= width) return offsets.data();
  world.padded_deform = offsets;
  world.padded_deform.resize(width, std::numeric_limits<double>::quiet_NaN());
  return world.padded_deform.data();
}

void place_mesh(const Drawing::Piece& piece, double* vertices) {
  Node& node = *piece.node;
  const SlotState& slot = node.slots[piece.slot];
  const model::Attachment& mesh = node.attachment(slot.attachment);
  const model::Geometry& geometry = *mesh.shape;
  const double* deform = mesh.deformable ? whole_deform(node.world, slot.shown().deform,
                                                        model::deform_width(geometry, mesh.skinned))
                                         : nullptr;
  if (mesh.skinned) return node.world.kernels.skin(geometry, node.matrices.data(), deform, vertices);

  const vector::DeformedPoints points{geometry.points.data(), deform, geometry.points.size() / 2};
  const Index bone = node.armature.slots[piece.slot].bone;
  if (node.armature.bones[bone].surface != none) return place_points(node, bone, points, vertices);
  node.world.kernels.transform(slot.matrix, points, vertices);
}

void move_to_root(const Matrix& to_root, std::span<double> vertices) {
  for (std::size_t i = 0; i < vertices.size(); i += 2) {
    const Point point = to_root.apply({vertices[i], vertices[i + 1]});
    vertices[i] = point.x;
    vertices[i + 1] = point.y;
  }
}

void place_items(World& world) {
  Drawing& drawing = world.drawing;
  for (Drawing::Hosting& hosting : drawing.hostings) {
    const Matrix& own = hosting.slot->matrix;
    hosting.to_root = hosting.outer == none ? own : compose(drawing.hostings[hosting.outer].to_root, own);
  }
  world.kernels.place_quads(drawing.quads);
  for (const Index mesh : drawing.meshes) {
    const Drawing::Piece& piece = drawing.pieces[mesh];
    const std::span<const double> shown = drawing.items[mesh].vertices;
    const auto vertices =
        std::span(drawing.vertices).subspan(shown.data() - drawing.vertices.data(), shown.size());
    place_mesh(piece, vertices.data());
    if (piece.hosting != none) move_to_root(drawing.hostings[piece.hosting].to_root, vertices);
  }
  if (world.placement && !drawing.items.empty()) {
    const std::span<const double> last = drawing.items.back().vertices;
    move_to_root(*world.placement,
                 std::span(drawing.vertices).first(last.data() + last.size() - drawing.vertices.data()));
  }
}

}  // namespace

void update_draw_list(World& world) {
  Drawing& drawing = world.drawing;
  if (!drawing.items_current) list_items(world);
  if (!drawing.items_current || !drawing.colors_current) color_items(drawing);
  if (!drawing.items_current || !drawing.vertices_current) place_items(world);
  drawing.items_current = drawing.colors_current = drawing.vertices_current = true;
}

}  // namespace rigproof::dragonbones::play
