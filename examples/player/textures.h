#pragma once

#include <array>
#include <map>
#include <string>

#include "options.h"
#include "sdl.h"
#include "show.h"

namespace player {

/// SDL has no shaders, so what a shader would compute from a texel is kept as a texture of its own.
enum class Texels : std::uint8_t { plain, premultiplied, white, inverted };

struct Image {
  /// RGBA32, not premultiplied.
  Owned<SDL_Surface> pixels;
  std::array<Owned<SDL_Texture>, 4> textures;
};

/// Loads each image when it is first drawn. One that cannot be had is a warning, and a chequerboard.
class Textures {
 public:
  Textures(SDL_Renderer* renderer, const rigproof::Contents& contents, const Options& options)
      : renderer_(renderer), contents_(contents), options_(options) {}

  Image& image_of(const Item& item);
  SDL_Texture* texture(Image& image, Texels texels) const;

 private:
  [[nodiscard]] Owned<SDL_Surface> load(const rigproof::TextureInfo& texture) const;

  SDL_Renderer* renderer_;
  const rigproof::Contents& contents_;
  const Options& options_;
  std::map<std::string, Image, std::less<>> images_;
};

}  // namespace player
