#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "rigproof/draw_list.h"

namespace rigproof::openbone {

/// The texture of round and spark particles: a soft white dot, which the renderer supplies.
inline constexpr std::string_view particle_dot_texture = "@openbone/particle-dot";

enum class AttachmentKind : std::uint8_t {
  region,
  mesh,
  shape,
  sequence,
  text,
  particles,
  clipping,
  bounding_box,
  point,
  path,
};

/// The attachment's `type`, as documents write it.
std::string_view name_of(AttachmentKind kind);

struct Stroke {
  Color color;
  double width = 0;
};

/// What to write in a box that is centred on the origin of `matrix`. The item's colour tints it.
struct Text {
  enum class Align : std::uint8_t { left, center, right };

  std::string_view content;
  /// A list of families, as in CSS.
  std::string_view font;
  double size = 0;
  double weight = 400;
  Align align = Align::center;
  double width = 0;
  double height = 0;
  Color fill;
  std::optional<Stroke> outline;
  Matrix matrix;
};

/// Items are drawn only where their mask's triangles are.
struct Mask {
  std::string_view slot;
  std::span<const double> vertices;
  std::span<const std::uint32_t> indices;
};

/// What OpenBone says of a drawn item beyond the DrawItem that all formats share.
struct DrawDetails {
  std::string_view attachment;
  AttachmentKind kind = AttachmentKind::region;
  /// As the item's Texture says.
  bool premultiplied = false;
  /// Two-colour tint: a pixel's rgb is dark + (color - dark) * texel.
  std::optional<Color> dark;
  /// Particles only: r, g, b, a for each vertex, to use in place of the item's colour.
  std::span<const double> colors;
  /// An index into the drawing's masks.
  std::optional<std::size_t> mask;
  /// A shape's line, which follows its vertices.
  std::optional<Stroke> stroke;
  std::optional<Text> text;
};

/// One frame's picture, y up. An item with no `texture` is plain colour, and one that is wholly transparent
/// is left out. The views last until the instance next changes.
struct Drawing {
  DrawList items;
  /// One for each item.
  std::span<const DrawDetails> details;
  std::span<const Mask> masks;
};

}  // namespace rigproof::openbone
