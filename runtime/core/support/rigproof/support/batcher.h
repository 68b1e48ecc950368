#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rigproof/batches.h"

namespace rigproof {

/// Whether one draw call can serve both.
bool continues(const Batch& last, const Batch& next);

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
  [[nodiscard]] BatchList list() const {
    return {{vertices_.data(), vertex_count_}, {indices_.data(), index_count_}, batches_, bounds_};
  }

 private:
  /// Adds the triangles, and room for their vertices. Returns that.
  BatchVertex* add_triangles(std::size_t vertex_count, std::span<const std::uint32_t> indices);
  void include(const Extent& extent);

  /// These two only grow, since filling in what will be overwritten costs as much as the writing.
  std::vector<BatchVertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
  std::vector<Batch> batches_;
  std::optional<Extent> bounds_;
};

}  // namespace rigproof
