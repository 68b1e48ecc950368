#pragma once

#include <functional>
#include <string>

#include "rigproof/instance.h"
#include "textures.h"
#include "triangles.h"

namespace player {

/// Draws an instance's batches with SDL_RenderGeometry.
class Painter {
 public:
  /// Hears what the picture lacks.
  using Complaint = std::function<void(const std::string&)>;

  Painter(SDL_Renderer* renderer, Textures textures, Complaint complain);

  void paint(const rigproof::Instance& instance, const rigproof::Matrix& view, rigproof::Color background);

 private:
  using Channels = std::array<float, 3>;
  /// The colour by which a pass multiplies a vertex's texel.
  using Shade = Channels (*)(const rigproof::BatchVertex& vertex);

  void paint_batch(const Triangles& triangles, Image& image, rigproof::BlendMode blend);
  /// False if the renderer lacks that mode.
  bool draw(const Triangles& triangles, Image& image, Texels texels, Shade shade, rigproof::BlendMode blend);

  SDL_Renderer* renderer_;
  Textures textures_;
  Complaint complain_;
  bool in_software_ = false;
};

}  // namespace player
