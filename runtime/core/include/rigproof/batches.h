#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "rigproof/draw_list.h"

// A draw list as a GPU takes it: one vertex buffer, one index buffer, and a draw call for each batch.
namespace rigproof {

/// Twelve floats. A pixel is texel * color + color_offset, with nothing premultiplied. OpenBone's dark
/// colours are part of those two, so a channel of either may be negative.
struct BatchVertex {
  float x = 0;
  float y = 0;
  float u = 0;
  float v = 0;
  std::array<float, 4> color{1, 1, 1, 1};
  std::array<float, 4> color_offset{};
};

/// In place of a texture's index: every texel is white.
inline constexpr std::int32_t no_texture = -1;
/// In place of a texture's index: a soft white dot for OpenBone's particles, which the renderer supplies.
inline constexpr std::int32_t dot_texture = -2;

/// Neighbours in the drawing order that share a texture, a blend mode and a mask.
struct Batch {
  /// Its triangles in the index buffer. OpenBone's text has none: the game draws the item `first_item`.
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  /// Into Instance::textures, or one of the two constants above.
  std::int32_t texture = no_texture;
  BlendMode blend = BlendMode::normal;
  /// As in DrawItem.
  bool u_in_pixels = false;
  bool v_in_pixels = false;
  /// OpenBone: unless the count is 0, draw only where these triangles of the index buffer are.
  std::uint32_t first_mask_index = 0;
  std::uint32_t mask_index_count = 0;
  /// Into the draw list.
  std::uint32_t first_item = 0;
};

/// An upright rectangle.
struct Extent {
  Point min;
  Point max;

  friend bool operator==(const Extent&, const Extent&) = default;
};

/// Items that are wholly transparent, or not at a finite place, are left out.
struct BatchList {
  std::span<const BatchVertex> vertices;
  std::span<const std::uint32_t> indices;
  /// Back to front.
  std::span<const Batch> batches;
  /// Around what the batches draw, before masks. Unset if that is nothing.
  std::optional<Extent> bounds;
};

}  // namespace rigproof
