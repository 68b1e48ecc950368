#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "rigproof/contents.h"
#include "sdl.h"

namespace player {

/// SDL has no shaders, so what a shader would compute from a texel is kept as a texture of its own.
enum class Texels : std::uint8_t { plain, white, inverted };

struct Image {
  /// RGBA32, not premultiplied.
  Owned<SDL_Surface> pixels;
  /// By Texels, straight and premultiplied.
  std::array<std::array<Owned<SDL_Texture>, 2>, 3> textures;
  /// It could not be had, and is a chequerboard.
  bool is_missing = false;
};

/// Loads each image when it is first drawn.
class Textures {
 public:
  /// Images are looked for beside these files.
  Textures(SDL_Renderer* renderer, std::filesystem::path asset, std::vector<std::filesystem::path> atlases)
      : renderer_(renderer), asset_(std::move(asset)), atlases_(std::move(atlases)) {}

  /// `index` is a batch's, and `all` are its instance's.
  Image& image(std::int32_t index, std::span<const rigproof::TextureInfo> all);
  SDL_Texture* texture(Image& image, Texels texels, bool premultiplied) const;

 private:
  [[nodiscard]] Owned<SDL_Surface> load(const rigproof::TextureInfo& texture, bool is_only_one) const;

  SDL_Renderer* renderer_;
  std::filesystem::path asset_;
  std::vector<std::filesystem::path> atlases_;
  std::map<std::int32_t, Image> images_;
};

}  // namespace player
