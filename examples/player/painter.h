#pragma once

#include "show.h"
#include "textures.h"
#include "triangles.h"

namespace player {

/// Draws a draw list with SDL_RenderGeometry.
class Painter {
 public:
  Painter(SDL_Renderer* renderer, Show& show, const Options& options);

  void paint();

 private:
  void paint_item(const Item& item, const View& view);
  /// False if the renderer lacks that mode.
  bool draw(const Triangles& triangles, Image& image, Texels texels, SDL_BlendMode mode);
  bool draw_blended(Triangles triangles, Image& image, rigproof::BlendMode blend);

  SDL_Renderer* renderer_;
  Show& show_;
  Textures textures_;
  bool in_software_ = false;
};

}  // namespace player
