#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using vector::Piece;

constexpr std::array<std::uint32_t, 6> quad_triangles{0, 1, 2, 0, 2, 3};

constexpr std::array<double, 8> whole_texture{0, 0, 1, 0, 1, 1, 0, 1};

Node& node_of(const World& world, const Drawing& drawing, const Piece& piece) {
  return piece.hosting == none ? *world.root : *drawing.hostings[piece.hosting].guest;
}

void list_pieces(const Node& node, Index hosting, Drawing& drawing) {
  for (const Index index : node.draw_order) {
    const SlotState& slot = node.slots[index];
    if (slot.hidden || node.hides_bone(node.armature.slots[index].bone)) continue;
    if (Node* guest = slot.guest()) {
      drawing.hostings.push_back({.matrix = shown_matrix(node, index), .guest = guest, .outer = hosting});
      list_pieces(*guest, static_cast<Index>(drawing.hostings.size() - 1), drawing);
    } else if (const OwnImage* own = slot.own()) {
      drawing.pieces.push_back({shown_matrix(node, index), own->corners.data(), index, hosting});
    } else if (slot.visible && slot.attachment != none && node.attachment(slot.attachment).page != nullptr) {
      const bool is_mesh = node.attachment(slot.attachment).shape != nullptr;
      const Point* corners = is_mesh ? nullptr : node.attachment(slot.placement).corners.data();
      drawing.pieces.push_back({shown_matrix(node, index), corners, index, hosting});
    }
  }
}

/// All but its vertices and its colours.
void describe_item(const Node& node, Index index, DrawItem& item) {
  const SlotState& slot = node.slots[index];
  const model::Attachment* attachment = slot.own() ? nullptr : &node.attachment(slot.attachment);
  item.name = node.slot_name(index);
  item.blend = node.armature.slots[index].blend;
  item.texture = attachment ? attachment->page->image : slot.own()->texture;
  item.uvs = attachment ? std::span<const double>(attachment->uvs) : whole_texture;
  item.indices = attachment && attachment->shape
                     ? std::span<const std::uint32_t>(attachment->shape->triangles)
                     : quad_triangles;
  item.u_in_pixels = attachment && attachment->page->width <= 0;
  item.v_in_pixels = attachment && attachment->page->height <= 0;
}

void list_items(const World& world, Drawing& drawing) {
  drawing.pieces.clear();
  drawing.pieces.reserve(world.root->slots.size());
  drawing.hostings.clear();
  list_pieces(*world.root, none, drawing);

  drawing.items.resize(drawing.pieces.size());
  std::size_t numbers = 0;
  for (std::size_t i = 0; i < drawing.items.size(); ++i) {
    const Piece& piece = drawing.pieces[i];
    describe_item(node_of(world, drawing, piece), piece.slot, drawing.items[i]);
    numbers += drawing.items[i].uvs.size();
  }
  if (drawing.vertices.size() < numbers) drawing.vertices.resize(numbers);
  const double* next = drawing.vertices.data();
  for (DrawItem& item : drawing.items) {
    item.vertices = {next, item.uvs.size()};
    next += item.uvs.size();
  }
}

/// Unless `all`, only those of nodes that have been repainted, or whose hosts have.
void color_items(const World& world, Drawing& drawing, bool all) {
  const auto alpha_of = [&](Index hosting) { return hosting == none ? 1 : drawing.hostings[hosting].alpha; };
  for (Drawing::Hosting& hosting : drawing.hostings) {
    Node& guest = *hosting.guest;
    hosting.alpha = alpha_of(hosting.outer) * guest.host->tint(guest.host_slot)[0];
    guest.repainted = guest.repainted || guest.host->repainted;
  }
  for (std::size_t i = 0; i < drawing.pieces.size(); ++i) {
    const Piece& piece = drawing.pieces[i];
    const Node& node = node_of(world, drawing, piece);
    if (!all && !node.repainted) continue;
    const model::Tint& tint = node.tint(piece.slot);
    DrawItem& item = drawing.items[i];
    item.color = {tint[1], tint[2], tint[3],
                  tint[0] * node.world_alpha(piece.slot) * alpha_of(piece.hosting)};
    item.color_offset = {tint[5] / 255, tint[6] / 255, tint[7] / 255, tint[4] / 255};
  }
  world.root->repainted = false;
  for (const Drawing::Hosting& hosting : drawing.hostings) hosting.guest->repainted = false;
}

/// Null if there is no deform. Only one that was meant for another skin's mesh can be too short.
const double* whole_deform(const std::vector<double>& offsets, Index width) {
  if (offsets.empty()) return nullptr;
  if (offsets.size() >= width) return offsets.data();
  std::vector<double>& padded = scratch().padded_deform;
  padded = offsets;
  padded.resize(width, std::numeric_limits<double>::quiet_NaN());
  return padded.data();
}

/// Returns how many numbers it wrote.
std::size_t place_mesh(Node& node, const Piece& piece, double* vertices) {
  const SlotState& slot = node.slots[piece.slot];
  const model::Attachment& mesh = node.attachment(slot.attachment);
  const model::Geometry& geometry = *mesh.shape;
  const double* deform =
      mesh.deformable ? whole_deform(slot.shown().extras->deform, model::deform_width(geometry, mesh.skinned))
                      : nullptr;
  const vector::DeformedPoints points{geometry.points.data(), deform, geometry.points.size() / 2};
  const Index bone = node.armature.slots[piece.slot].bone;
  if (mesh.skinned) {
    node.world.kernels.skin(geometry, node.bones.data(), deform, vertices);
  } else if (node.armature.bones[bone].surface != none) {
    place_points(node, bone, points, vertices);
  } else {
    node.world.kernels.transform(piece.matrix.product(), points, vertices);
  }
  return mesh.uvs.size();
}

void place_items(const World& world, Drawing& drawing) {
  for (Drawing::Hosting& hosting : drawing.hostings) {
    const Matrix own = hosting.matrix.product();
    hosting.to_root = hosting.outer == none ? own : compose(drawing.hostings[hosting.outer].to_root, own);
  }
  const vector::Kernels& kernels = world.kernels;
  double* next = drawing.vertices.data();
  for (std::span<const Piece> left = drawing.pieces; !left.empty();) {
    Prefetcher::fetch_if_active();
    const Piece& piece = left.front();
    const Matrix* to_root = piece.hosting == none ? nullptr : &drawing.hostings[piece.hosting].to_root;
    const std::size_t quads = piece.corners ? kernels.place_quads(left, next) : 0;
    const std::size_t numbers =
        quads > 0 ? quads * 8 : place_mesh(node_of(world, drawing, piece), piece, next);
    if (to_root != nullptr) kernels.move(*to_root, {next, numbers});
    next += numbers;
    left = left.subspan(std::max<std::size_t>(quads, 1));
  }
  if (world.placement) kernels.move(*world.placement, {drawing.vertices.data(), next});
}

DrawList update_drawing(const World& world, Drawing& drawing) {
  if (!drawing.items_current) list_items(world, drawing);
  if (!drawing.items_current || !drawing.colors_current) color_items(world, drawing, !drawing.items_current);
  if (!drawing.items_current || !drawing.vertices_current) place_items(world, drawing);
  drawing.items_current = drawing.colors_current = drawing.vertices_current = true;
  return drawing.items;
}

}  // namespace

DrawList draw_list_of(World& world) {
  return update_drawing(world, world.drawing);
}

DrawList passing_draw_list(World& world) {
  if (world.drawing.items_current) return draw_list_of(world);
  Drawing& drawing = scratch().drawing;
  drawing.items_current = false;
  return update_drawing(world, drawing);
}

}  // namespace rigproof::dragonbones::play
