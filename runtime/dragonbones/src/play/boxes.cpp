#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

void outline_box(Node& node, Index index, const model::Box& box, const Matrix* to_root) {
  const auto [left, top, width, height] = box.bounds;
  const std::array<Point, 4> bounds{
      {{left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}}};
  const std::span<const Point> corners =
      box.shape == BoxShape::polygon ? std::span<const Point>(box.corners) : bounds;
  Boxes& boxes = node.world.boxes.edit();
  const Matrix matrix = slot_matrix(node, index);
  for (const Point corner : corners) {
    const Point point = to_root ? to_root->apply(matrix.apply(corner)) : matrix.apply(corner);
    boxes.vertices.insert(boxes.vertices.end(), {point.x, point.y});
  }
  boxes.items.push_back(
      {node.slot_name(index), box.shape, std::span(boxes.vertices).last(corners.size() * 2)});
}

void outline_node(Node& node, const Matrix* to_root) {
  for (const Index index : node.draw_order) {
    if (const model::Box* box = box_of(node, index)) outline_box(node, index, *box, to_root);
    Node* guest = node.slots[index].guest();
    if (guest == nullptr) continue;
    const Matrix own = shown_matrix(node, index).product();
    const Matrix through = to_root ? compose(*to_root, own) : own;
    outline_node(*guest, &through);
  }
}

}  // namespace

void build_boxes(World& world) {
  Boxes& boxes = world.boxes.edit();
  boxes.items.clear();
  boxes.vertices.clear();
  outline_node(*world.root, world.placement ? &*world.placement : nullptr);
  // Only now has the buffer stopped moving.
  const double* next = boxes.vertices.data();
  for (BoxItem& item : boxes.items) {
    item.vertices = {next, item.vertices.size()};
    next += item.vertices.size();
  }
  world.boxes_current = true;
}

}  // namespace rigproof::dragonbones::play
