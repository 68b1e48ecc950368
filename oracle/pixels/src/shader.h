#pragma once

#include <array>

#include "pixels/scene.h"

namespace rigproof::pixels {

/// Which way to go where right renderers differ. The modes `erase` and `alpha` uncover the background, or
/// without a layer black. An offset of alpha shows nearly clear texels, which have no certain colour.
enum class Leaning : std::uint8_t { none, dark, bright };

/// Tints the filtered texels of one item, and blends them into a picture.
class Shader {
 public:
  Shader(const Item& item, const Color& color, Pixel background, Leaning leaning);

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
  Leaning leaning_;
  /// Whether it needs no more than whole numbers, as most items do.
  bool is_plain_ = false;
};

}  // namespace rigproof::pixels
