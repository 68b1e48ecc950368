#pragma once

#include "pixels/scene.h"

namespace rigproof::pixels {

/// Draws a placed scene as a GPU does by default: samples at pixel centres, bilinear filtering of
/// premultiplied texels, blending on stored values. The result is the same on every machine.
Image draw(const Scene& scene);

}  // namespace rigproof::pixels
