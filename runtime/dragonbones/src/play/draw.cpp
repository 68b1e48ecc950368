#include <algorithm>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

constexpr std::array<std::uint32_t, 6> quad_triangles{0, 1, 2, 0, 2, 3};

/// What a nested node gets from its hosts.
struct Hosting {
  /// Unset for the root.
  std::optional<Matrix> to_root;
  double alpha = 1;

  [[nodiscard]] Hosting through(const SlotState& slot) const {
    return {to_root ? compose(*to_root, slot.matrix) : slot.matrix, alpha * slot.tint[0]};
  }
};

/// Room for the next item's vertices. The buffer only ever grows.
template <class Item>
std::span<double> take_room(Output<Item>& output, std::size_t numbers) {
  output.used += numbers;
  if (output.vertices.size() < output.used) output.vertices.resize(output.used);
  return std::span(output.vertices).subspan(output.used - numbers, numbers);
}

/// Points each item at its vertices, now that the buffer has stopped moving.
template <class Item>
void finish_output(Output<Item>& output) {
  const double* next = output.vertices.data();
  for (Item& item : output.items) {
    item.vertices = {next, item.vertices.size()};
    next += item.vertices.size();
  }
  output.current = true;
}

void put(std::span<double> vertices, std::size_t index, Point point) {
  vertices[index * 2] = point.x;
  vertices[index * 2 + 1] = point.y;
}

void move_to_root(std::span<double> vertices, const Hosting& hosting) {
  for (std::size_t i = 0; hosting.to_root && i < vertices.size() / 2; ++i) {
    put(vertices, i, hosting.to_root->apply({vertices[i * 2], vertices[i * 2 + 1]}));
  }
}

/// `deform` is null, or has a pair for each weight.
void skin(const model::Geometry& geometry, const std::vector<Matrix>& matrices, const double* deform,
          std::span<double> vertices) {
  for (std::size_t vertex = 0, at = 0; vertex < geometry.weight_ends.size(); ++vertex) {
    Point sum;
    for (; at < geometry.weight_ends[vertex]; ++at) {
      const model::Weight& weight = geometry.weights[at];
      const Point own = deform ? Point{weight.x + deform[at * 2], weight.y + deform[at * 2 + 1]}
                               : Point{weight.x, weight.y};
      const Point placed = matrices[weight.bone].apply(own);
      sum = {sum.x + placed.x * weight.share, sum.y + placed.y * weight.share};
    }
    put(vertices, vertex, sum);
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

void place_mesh(Node& node, Index index, const model::Attachment& mesh, std::span<double> vertices) {
  const SlotState& slot = node.slots[index];
  const model::Geometry& geometry = node.world.model.geometries[mesh.geometry];
  const double* deform = mesh.deformable ? whole_deform(node.world, slot.displays[slot.display].deform,
                                                        model::deform_width(geometry, mesh.skinned))
                                         : nullptr;
  if (mesh.skinned) return skin(geometry, node.matrices, deform, vertices);

  const Index bone = node.armature.slots[index].bone;
  const bool on_surface = node.armature.bones[bone].surface != none;
  for (std::size_t i = 0; i < geometry.points.size() / 2; ++i) {
    Point own{geometry.points[i * 2], geometry.points[i * 2 + 1]};
    if (deform) own = {own.x + deform[i * 2], own.y + deform[i * 2 + 1]};
    put(vertices, i, on_surface ? matrix_at(node, bone, own).apply(own) : slot.matrix.apply(own));
  }
}

void draw_slot(Node& node, Index index, const Hosting& hosting) {
  const SlotState& slot = node.slots[index];
  const model::Attachment& attachment = node.armature.attachments[slot.attachment];
  if (attachment.region == none) return;
  const model::Model& model = node.world.model;
  const std::span<double> vertices = take_room(node.world.drawing, attachment.uvs.size());
  std::span<const std::uint32_t> triangles = quad_triangles;
  if (attachment.geometry == none) {
    const std::array<Point, 4>& corners = node.armature.attachments[slot.placement].corners;
    for (std::size_t i = 0; i < corners.size(); ++i) put(vertices, i, slot.matrix.apply(corners[i]));
  } else {
    place_mesh(node, index, attachment, vertices);
    triangles = model.geometries[attachment.geometry].triangles;
  }
  move_to_root(vertices, hosting);
  const model::Tint& tint = slot.tint;
  node.world.drawing.items.push_back(
      {.name = slot.name,
       .texture = model.pages[model.regions[attachment.region].page].image,
       .vertices = vertices,
       .uvs = attachment.uvs,
       .indices = triangles,
       .color = {tint[1], tint[2], tint[3], tint[0] * slot.world_alpha * hosting.alpha},
       .color_offset = {tint[5] / 255, tint[6] / 255, tint[7] / 255, tint[4] / 255},
       .blend = node.armature.slots[index].blend});
}

void draw_node(Node& node, const Hosting& hosting) {
  for (const Index index : node.draw_order) {
    const SlotState& slot = node.slots[index];
    if (slot.guest) {
      draw_node(*slot.guest, hosting.through(slot));
    } else if (slot.visible && slot.attachment != none) {
      draw_slot(node, index, hosting);
    }
  }
}

void outline_box(Node& node, Index index, const model::Box& box, const Hosting& hosting) {
  const auto [left, top, width, height] = box.bounds;
  const std::array<Point, 4> bounds{
      {{left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}}};
  const std::span<const Point> corners =
      box.shape == BoxShape::polygon ? std::span<const Point>(box.corners) : bounds;
  const std::span<double> vertices = take_room(node.world.boxes, corners.size() * 2);
  const Matrix matrix = slot_matrix(node, index);
  for (std::size_t i = 0; i < corners.size(); ++i) put(vertices, i, matrix.apply(corners[i]));
  move_to_root(vertices, hosting);
  node.world.boxes.items.push_back({node.slots[index].name, box.shape, vertices});
}

void outline_node(Node& node, const Hosting& hosting) {
  for (const Index index : node.draw_order) {
    const SlotState& slot = node.slots[index];
    if (const model::Box* box = box_of(node, index)) outline_box(node, index, *box, hosting);
    if (slot.guest) outline_node(*slot.guest, hosting.through(slot));
  }
}

}  // namespace

void build_draw_list(World& world) {
  world.drawing.items.clear();
  world.drawing.used = 0;
  draw_node(*world.root, {});
  finish_output(world.drawing);
}

void build_boxes(World& world) {
  world.boxes.items.clear();
  world.boxes.used = 0;
  outline_node(*world.root, {});
  finish_output(world.boxes);
}

}  // namespace rigproof::dragonbones::play
