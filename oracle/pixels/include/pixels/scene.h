#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pixels/camera.h"
#include "pixels/texture.h"
#include "trace/frame.h"

namespace rigproof::pixels {

struct Shape {
  std::vector<Point> vertices;
  /// Three for each triangle.
  std::vector<std::uint32_t> indices;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// How a mistaken renderer shades an item. The defaults are right.
struct Quirks {
  Upload upload = Upload::premultiplied;
  /// Whether a filtered texel's colour is then multiplied by its alpha.
  bool multiplies_after_filtering = false;
  /// How often the colour is multiplied by the item's own alpha.
  int alpha_multiplications = 1;
  bool has_mipmaps = false;
  bool blends_in_linear_light = false;

  friend bool operator==(const Quirks&, const Quirks&) = default;
};

struct Item {
  std::string name;
  Shape shape;
  std::string texture_name;
  /// It outlives the item. Null for plain colour.
  const Texture* texture = nullptr;
  /// One for each vertex: as a trace has them, and in texels once the item has its texture.
  std::vector<Point> uvs;
  /// A pixel is dark + (color - dark) * texel + offset, where the texel is not premultiplied.
  Color color;
  Color dark{0, 0, 0, 0};
  Color offset{0, 0, 0, 0};
  /// If there are any, a triangle has its first vertex's in place of `color`.
  std::vector<Color> vertex_colors;
  BlendMode blend = BlendMode::normal;
  bool nearest = false;
  /// An index into the scene's masks.
  std::optional<std::size_t> mask;
  Quirks quirks;

  /// Makes an image show only the quad with these corners, which lies within it.
  void cut_to(std::vector<Point> corners);

  friend bool operator==(const Item&, const Item&) = default;
};

/// Where a renderer draws something that we cannot.
struct UnknownArea {
  /// A word for the report, such as `text`.
  std::string what;
  Shape shape;
  /// Whether the scene has it all the same, in one of the ways that are right.
  bool is_drawn = false;

  friend bool operator==(const UnknownArea&, const UnknownArea&) = default;
};

/// One frame to draw: in the rig's space, and in the picture's once it is placed.
struct Scene {
  /// Back to front.
  std::vector<Item> items;
  std::vector<Shape> masks;
  std::vector<UnknownArea> unknown;
  Size size;
  Pixel background = 0;
  /// Of the rig.
  Point origin;

  void place(const Camera& camera);

  friend bool operator==(const Scene&, const Scene&) = default;
};

/// An item for each slot, not yet with its texture.
Scene scene_of(const trace::Frame& frame);

/// From x, y pairs.
std::vector<Point> points_of(std::span<const double> numbers);
/// Without the triangles that name a vertex which is not there.
Shape shape_of(std::span<const double> vertices, std::span<const double> indices);
/// The numbers of an array in a trace.
std::vector<double> numbers_in(const json::Value& array);

}  // namespace rigproof::pixels
