#pragma once

#include <array>

#include "pixels/scene.h"

namespace rigproof::pixels {

/// Tints the filtered texels of one item, and blends them into a picture.
class Shader {
 public:
  /// `uncovered` is what the modes `erase` and `alpha` reveal.
  Shader(const Item& item, const Color& color, Pixel uncovered);

  void blend(const Pixel* texels, Pixel* targets, int count) const;

 private:
  using Rgb = std::array<float, 3>;

  void blend_plainly(const Pixel* texels, Pixel* targets, int count) const;
  template <class Mode>
  void blend_by(Mode mode, const Pixel* texels, Pixel* targets, int count) const;

  const Item& item_;
  /// Before alpha, a channel is texel * gain + lift.
  Rgb gain_{};
  Rgb lift_{};
  Rgb uncovered_{};
  float alpha_;
  float alpha_lift_;
};

}  // namespace rigproof::pixels
