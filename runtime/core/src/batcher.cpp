#include "rigproof/support/batcher.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "rigproof/support/js_math.h"

namespace rigproof {
namespace {

bool fit_floats(std::span<const double> numbers) {
  return std::ranges::all_of(
      numbers, [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); });
}

std::array<float, 4> floats_of(Color color) {
  return {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b),
          static_cast<float>(color.a)};
}

bool is_transparent(const DrawItem& item, std::span<const double> vertex_colors) {
  if (item.color_offset.a > 0) return false;
  if (vertex_colors.empty()) return !(item.color.a + item.color_offset.a > 0);
  for (std::size_t alpha = 3; alpha < vertex_colors.size(); alpha += 4) {
    if (vertex_colors[alpha] > 0) return false;
  }
  return true;
}

Batch batch_of(const DrawItem& item, const Batcher::Context& context, std::size_t first_index) {
  return {.first_index = static_cast<std::uint32_t>(first_index),
          .texture = context.texture,
          .blend = item.blend,
          .u_in_pixels = item.u_in_pixels,
          .v_in_pixels = item.v_in_pixels,
          .first_mask_index = context.mask.first_index,
          .mask_index_count = context.mask.index_count,
          .first_item = static_cast<std::uint32_t>(context.item)};
}

bool continues(const Batch& last, const Batch& next) {
  const auto state_of = [](const Batch& batch) {
    return std::tuple(batch.texture, batch.blend, batch.u_in_pixels, batch.v_in_pixels,
                      batch.first_mask_index, batch.mask_index_count);
  };
  return last.index_count > 0 && last.first_index + last.index_count == next.first_index &&
         state_of(last) == state_of(next);
}

}  // namespace

void Batcher::clear() {
  vertices_.clear();
  indices_.clear();
  batches_.clear();
  bounds_.reset();
}

void Batcher::add(const DrawItem& item, const Context& context) {
  if (item.indices.empty() || is_transparent(item, context.vertex_colors)) return;
  const Batch batch = batch_of(item, context, indices_.size());
  const std::span<BatchVertex> added = add_triangles(item.vertices, item.indices);
  if (added.empty()) return;
  if (batches_.empty() || !continues(batches_.back(), batch)) batches_.push_back(batch);
  batches_.back().index_count += static_cast<std::uint32_t>(item.indices.size());

  // dark + (color - dark) * texel has the form of a colour with an offset.
  const Color dark = context.dark.value_or(Color{0, 0, 0, 0});
  const auto less_dark = [&](Color color) {
    return floats_of({color.r - dark.r, color.g - dark.g, color.b - dark.b, color.a});
  };
  const auto [r, g, b, a] = item.color_offset;
  const std::array<float, 4> offset = floats_of({r + dark.r, g + dark.g, b + dark.b, a});
  const std::array<float, 4> color = less_dark(item.color);
  const std::span<const double> colors = context.vertex_colors;
  for (std::size_t i = 0; i < added.size(); ++i) {
    BatchVertex& vertex = added[i];
    if (2 * i + 1 < item.uvs.size()) {
      vertex.u = static_cast<float>(item.uvs[2 * i]);
      vertex.v = static_cast<float>(item.uvs[2 * i + 1]);
    }
    vertex.color = 4 * i + 3 < colors.size()
                       ? less_dark({colors[4 * i], colors[4 * i + 1], colors[4 * i + 2], colors[4 * i + 3]})
                       : color;
    vertex.color_offset = offset;
    include({vertex.x, vertex.y});
  }
}

void Batcher::add_outline(const DrawItem& item, Color color, double width, const Context& context) {
  static constexpr std::array<std::uint32_t, 6> quad{0, 1, 2, 0, 2, 3};
  const std::span<const double> points = item.vertices;
  for (std::size_t i = 0; i + 1 < points.size(); i += 2) {
    const std::size_t next = (i + 2) % points.size();
    const Point from{points[i], points[i + 1]};
    const Point to{points[next], points[next + 1]};
    const double length = js::hypot(to.x - from.x, to.y - from.y);
    if (!(length > 0 && width > 0)) continue;
    // Each piece runs on by half its width, which closes the corners.
    const double x = (to.x - from.x) / length * width / 2;
    const double y = (to.y - from.y) / length * width / 2;
    const std::array corners{from.x - x - y, from.y - y + x, from.x - x + y, from.y - y - x,
                             to.x + x + y,   to.y + y - x,   to.x + x - y,   to.y + y + x};
    add({.vertices = corners, .indices = quad, .color = color, .blend = item.blend},
        {.item = context.item, .mask = context.mask});
  }
}

void Batcher::add_placeholder(const DrawItem& item, const Context& context) {
  if (is_transparent(item, {}) || !fit_floats(item.vertices)) return;
  batches_.push_back(batch_of(item, context, indices_.size()));
  for (std::size_t i = 0; i + 1 < item.vertices.size(); i += 2)
    include({item.vertices[i], item.vertices[i + 1]});
}

Batcher::Mask Batcher::add_mask(std::span<const double> vertices, std::span<const std::uint32_t> indices) {
  const std::size_t first = indices_.size();
  add_triangles(vertices, indices);
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(indices_.size() - first)};
}

std::span<BatchVertex> Batcher::add_triangles(std::span<const double> positions,
                                              std::span<const std::uint32_t> indices) {
  if (positions.empty() || !fit_floats(positions)) return {};
  const std::size_t first = vertices_.size();
  for (std::size_t i = 0; i + 1 < positions.size(); i += 2)
    vertices_.push_back({static_cast<float>(positions[i]), static_cast<float>(positions[i + 1])});
  for (const std::uint32_t index : indices) indices_.push_back(static_cast<std::uint32_t>(first + index));
  return std::span(vertices_).subspan(first);
}

void Batcher::include(Point point) {
  const auto [min, max] = bounds_.value_or(Extent{point, point});
  bounds_ = {{std::min(min.x, point.x), std::min(min.y, point.y)},
             {std::max(max.x, point.x), std::max(max.y, point.y)}};
}

}  // namespace rigproof
