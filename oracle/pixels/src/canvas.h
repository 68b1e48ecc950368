#pragma once

#include "scan.h"
#include "shader.h"

namespace rigproof::pixels {

/// Where in a pixel it is decided which triangles cover it, and where their textures are read. Both are
/// offsets from its centre.
struct Sampling {
  Point coverage;
  Point shading;
  Leaning leaning = Leaning::none;
};

/// A picture that can be drawn again and again, in part.
class Canvas {
 public:
  explicit Canvas(Size size) : image(size), texels_(size.width), coarser_(size.width) {}

  /// Leaves the pixels outside `window` as they were.
  void draw(const Scene& scene, const Window& window, const Sampling& sampling = {});

  Image image;
  /// If it is given an entry for each pixel, each becomes 1 + the index of the item that shows most there.
  std::vector<std::uint32_t> owners;

 private:
  void draw_item(const Scene& scene, std::size_t index, const Window& window, const Sampling& sampling);

  std::vector<Pixel> texels_;
  std::vector<Pixel> coarser_;
  std::vector<std::uint8_t> stencil_;
  std::optional<std::size_t> stencilled_;
};

}  // namespace rigproof::pixels
