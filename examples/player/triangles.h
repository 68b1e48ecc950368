#pragma once

#include <SDL.h>

#include <vector>

#include "show.h"

namespace player {

/// Three vertices each, in the window's pixels.
using Triangles = std::vector<SDL_Vertex>;

/// From the rig's space to the window's.
class View {
 public:
  /// Shows all of `extent`, centred and upright.
  View(const Extent& extent, bool y_up, int width, int height);

  [[nodiscard]] SDL_FPoint place(const double* xy) const;
  [[nodiscard]] double scale() const { return scale_; }

 private:
  double scale_ = 1;
  double y_scale_ = 1;
  double x_ = 0;
  double y_ = 0;
};

/// Channels from 0 to 1, to which they are clamped.
SDL_Color color_of(double r, double g, double b, double a);

/// The item's own triangles, with its colours. `image` is what it samples.
Triangles fill_of(const Item& item, const View& view, const SDL_Surface& image);
/// A band along the outline of an item that has a stroke.
Triangles stroke_of(const Item& item, const View& view);
/// What lies inside the mask. SDL has no stencil, so the triangles are cut.
Triangles clipped(const Triangles& triangles, const rigproof::openbone::Mask& mask, const View& view);
/// The same picture with no edge longer than `longest` pixels.
Triangles subdivided(const Triangles& triangles, double longest);

}  // namespace player
