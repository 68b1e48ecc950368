#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "rigproof/math.h"

namespace rigproof {

enum class BlendMode : std::uint8_t {
  normal,
  add,
  alpha,
  darken,
  difference,
  erase,
  hard_light,
  invert,
  layer,
  lighten,
  multiply,
  overlay,
  screen,
  subtract,
};

/// The enumerator's name, as traces write it.
std::string_view name_of(BlendMode mode);

/// Textured triangles. The views belong to the instance that made the item and last until it next changes.
struct DrawItem {
  /// The slot, or `slot/child` inside a nested rig.
  std::string_view name;
  /// The image file to sample, as the asset or its atlas names it.
  std::string_view texture;
  /// x, y pairs in the root rig's space. An image has four: top-left, top-right, bottom-right, bottom-left.
  std::span<const double> vertices;
  /// A u, v pair per vertex, from the top-left corner of `texture`: 0 to 1 across it, unless in pixels.
  std::span<const double> uvs;
  /// Three per triangle.
  std::span<const std::uint32_t> indices;
  /// A pixel is texel * color + color_offset, all from 0 to 1.
  Color color;
  Color color_offset{0, 0, 0, 0};
  BlendMode blend = BlendMode::normal;
  /// Set where a DragonBones atlas does not state its width, or its height. Divide by the image's own.
  bool u_in_pixels = false;
  bool v_in_pixels = false;
};

/// Back to front.
using DrawList = std::span<const DrawItem>;

}  // namespace rigproof
