#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rigproof/batches.h"

namespace rigproof {

/// Turns draw items into batches. Its buffers are used again, so a steady frame allocates nothing.
class Batcher {
 public:
  /// Triangles in the index buffer.
  struct Mask {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
  };

  /// What a batch needs beside the item.
  struct Context {
    /// The item's place in the draw list.
    std::size_t item = 0;
    std::int32_t texture = no_texture;
    /// As in OpenBone's DrawDetails.
    std::optional<Color> dark;
    std::span<const double> vertex_colors;
    Mask mask;
  };

  void clear();
  void add(const DrawItem& item, const Context& context);
  /// A band of plain colour along the closed outline of the item's vertices.
  void add_outline(const DrawItem& item, Color color, double width, const Context& context);
  /// An empty batch, for an item that the game draws.
  void add_placeholder(const DrawItem& item, const Context& context);
  /// Without triangles if a vertex is not finite.
  Mask add_mask(std::span<const double> vertices, std::span<const std::uint32_t> indices);

  /// It lasts until the next change.
  [[nodiscard]] BatchList list() const { return {vertices_, indices_, batches_, bounds_}; }

 private:
  /// Adds the positions and the triangles, and returns the new vertices: none if one is not finite.
  std::span<BatchVertex> add_triangles(std::span<const double> positions,
                                       std::span<const std::uint32_t> indices);
  void include(Point point);

  std::vector<BatchVertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::vector<Batch> batches_;
  std::optional<Extent> bounds_;
};

}  // namespace rigproof
