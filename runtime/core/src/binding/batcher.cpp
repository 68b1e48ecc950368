#include "rigproof/support/batcher.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "rigproof/support/js_math.h"

namespace rigproof {
namespace {

/// Unset if there is no point, or one that a float cannot hold.
std::optional<Extent> extent_of(std::span<const double> pairs) {
  if (pairs.size() < 2) return std::nullopt;
  Extent extent{{pairs[0], pairs[1]}, {pairs[0], pairs[1]}};
  Point sum;  // Only to carry a NaN.
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
    const Point point{pairs[i], pairs[i + 1]};
    extent = {{std::min(extent.min.x, point.x), std::min(extent.min.y, point.y)},
              {std::max(extent.max.x, point.x), std::max(extent.max.y, point.y)}};
    sum = {sum.x + point.x, sum.y + point.y};
  }
  const double reach = std::max({-extent.min.x, -extent.min.y, extent.max.x, extent.max.y});
  const bool fits = reach <= std::numeric_limits<float>::max() && !std::isnan(sum.x + sum.y);
  return fits ? std::optional(extent) : std::nullopt;
}

Point as_floats(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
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

}  // namespace

bool continues(const Batch& last, const Batch& next) {
  const auto state_of = [](const Batch& batch) {
    return std::tuple(batch.texture, batch.blend, batch.u_in_pixels, batch.v_in_pixels,
                      batch.first_mask_index, batch.mask_index_count);
  };
  return last.index_count > 0 && last.first_index + last.index_count == next.first_index &&
         state_of(last) == state_of(next);
}

void Batcher::clear() {
  vertex_count_ = index_count_ = 0;
  batches_.clear();
  bounds_.reset();
}

void Batcher::add(const DrawItem& item, const Context& context) {
  if (item.indices.empty() || is_transparent(item, context.vertex_colors)) return;
  const std::optional<Extent> extent = extent_of(item.vertices);
  if (!extent) return;
  include({as_floats(extent->min), as_floats(extent->max)});
  const Batch batch = batch_of(item, context, index_count_);
  const std::size_t count = item.vertices.size() / 2;
  BatchVertex* added = add_triangles(count, item.indices);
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
  const double* positions = item.vertices.data();
  const std::span<const double> uvs = item.uvs;
  for (std::size_t i = 0; i < count; ++i) {
    const Point uv = 2 * i + 1 < uvs.size() ? Point{uvs[2 * i], uvs[2 * i + 1]} : Point{};
    added[i] = {static_cast<float>(positions[2 * i]),
                static_cast<float>(positions[2 * i + 1]),
                static_cast<float>(uv.x),
                static_cast<float>(uv.y),
                color,
                offset};
  }
  for (std::size_t i = 0; i < std::min(count, colors.size() / 4); ++i)
    added[i].color = less_dark({colors[4 * i], colors[4 * i + 1], colors[4 * i + 2], colors[4 * i + 3]});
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
  const std::optional<Extent> extent = extent_of(item.vertices);
  if (is_transparent(item, {}) || (!extent && !item.vertices.empty())) return;
  batches_.push_back(batch_of(item, context, index_count_));
  if (extent) include(*extent);
}

Batcher::Mask Batcher::add_mask(std::span<const double> vertices, std::span<const std::uint32_t> indices) {
  const auto first = static_cast<std::uint32_t>(index_count_);
  if (!extent_of(vertices)) return {first, 0};
  BatchVertex* added = add_triangles(vertices.size() / 2, indices);
  for (std::size_t i = 0; i + 1 < vertices.size(); i += 2)
    *added++ = {static_cast<float>(vertices[i]), static_cast<float>(vertices[i + 1])};
  return {first, static_cast<std::uint32_t>(indices.size())};
}

BatchVertex* Batcher::add_triangles(std::size_t vertex_count, std::span<const std::uint32_t> indices) {
  const auto first = static_cast<std::uint32_t>(vertex_count_);
  vertex_count_ += vertex_count;
  if (vertices_.size() < vertex_count_) vertices_.resize(vertex_count_);
  if (indices_.size() < index_count_ + indices.size()) indices_.resize(index_count_ + indices.size());
  std::ranges::transform(indices, indices_.data() + index_count_,
                         [&](std::uint32_t index) { return first + index; });
  index_count_ += indices.size();
  return vertices_.data() + first;
}

void Batcher::include(const Extent& extent) {
  const auto [min, max] = bounds_.value_or(extent);
  bounds_ = {{std::min(min.x, extent.min.x), std::min(min.y, extent.min.y)},
             {std::max(max.x, extent.max.x), std::max(max.y, extent.max.y)}};
}

}  // namespace rigproof
