#include "pixels/scene.h"

#include <algorithm>
#include <limits>

#include "scan.h"

namespace rigproof::pixels {
namespace {

std::optional<BlendMode> blend_named(std::string_view name) {
  if (name.empty()) return BlendMode::normal;
  for (int mode = 0; mode <= static_cast<int>(BlendMode::subtract); ++mode) {
    if (name_of(static_cast<BlendMode>(mode)) == name) return static_cast<BlendMode>(mode);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Point> points_of(std::span<const double> numbers) {
  std::vector<Point> points(numbers.size() / 2);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {numbers[2 * i], numbers[2 * i + 1]};
  return points;
}

Shape shape_of(std::span<const double> vertices, std::span<const double> indices) {
  Shape shape{points_of(vertices)};
  const auto is_vertex = [&](double index) {
    return index >= 0 && index < static_cast<double>(shape.vertices.size());
  };
  for (; indices.size() >= 3; indices = indices.subspan(3)) {
    if (!std::ranges::all_of(indices.first(3), is_vertex)) continue;
    for (const double index : indices.first(3)) shape.indices.push_back(static_cast<std::uint32_t>(index));
  }
  return shape;
}

std::vector<double> numbers_in(const json::Value& array) {
  std::vector<double> numbers;
  for (const json::Value& item : json::items_of(array))
    numbers.push_back(item.is_number() ? item.get<double>() : std::numeric_limits<double>::quiet_NaN());
  return numbers;
}

Scene scene_of(const trace::Frame& frame) {
  Scene scene;
  for (const trace::Slot& slot : frame.slots) {
    const std::optional<BlendMode> blend = blend_named(slot.blend);
    Item& item = scene.items.emplace_back(Item{.name = slot.name,
                                               .shape = shape_of(slot.vertices, slot.indices.list()),
                                               .texture_name = slot.texture,
                                               .uvs = points_of(slot.uvs.list()),
                                               .color = slot.color,
                                               .offset = slot.color_offset,
                                               .blend = blend.value_or(BlendMode::normal)});
    item.uvs.resize(item.shape.vertices.size());
    if (!blend) scene.unknown.push_back({"unknown-blend-mode", item.shape});
  }
  return scene;
}

void Item::cut_to(std::vector<Point> corners) {
  if (shape.vertices.size() != 4 || corners.size() != 4) return;
  const auto to_uv = mapping_of(first_triangle(shape.vertices), first_triangle(uvs));
  for (std::size_t i = 0; to_uv && i < 4; ++i) uvs[i] = to_uv->apply(corners[i]);
  shape.vertices = std::move(corners);
}

void Scene::place(const Camera& camera) {
  const auto move = [&](Shape& shape) {
    for (Point& vertex : shape.vertices) vertex = camera.matrix.apply(vertex);
  };
  for (Item& item : items) move(item.shape);
  for (Shape& mask : masks) move(mask);
  for (UnknownArea& area : unknown) move(area.shape);
  size = camera.size;
  background = Camera::background;
  origin = camera.matrix.apply({});
}

}  // namespace rigproof::pixels
