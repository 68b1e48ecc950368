#include "textures.h"

#include <SDL_image.h>

#include <algorithm>
#include <cmath>

#include "rigproof/batches.h"

namespace player {
namespace {

std::span<SDL_Color> pixels_of(SDL_Surface& surface) {
  return {static_cast<SDL_Color*>(surface.pixels), static_cast<std::size_t>(surface.w) * surface.h};
}

Owned<SDL_Surface> as_rgba(SDL_Surface& surface) {
  return own(SDL_ConvertSurfaceFormat(&surface, SDL_PIXELFORMAT_RGBA32, 0), "cannot convert an image");
}

/// `shade(u, v)` gives each pixel.
template <class Shade>
Owned<SDL_Surface> generated(Shade shade) {
  constexpr int side = 64;
  auto surface =
      own(SDL_CreateRGBSurfaceWithFormat(0, side, side, 32, SDL_PIXELFORMAT_RGBA32), "cannot make an image");
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      pixels_of(*surface)[y * side + x] = shade((x + 0.5) / side, (y + 0.5) / side);
  }
  return surface;
}

SDL_Color white(double /*u*/, double /*v*/) {
  return {255, 255, 255, 255};
}

/// As OpenBone defines it.
SDL_Color soft_dot(double u, double v) {
  const double falloff = std::clamp((2 * std::hypot(u - 0.5, v - 0.5) - 0.35) / 0.65, 0.0, 1.0);
  return {255, 255, 255, static_cast<Uint8>(std::lround(255 * std::pow(1 - falloff, 1.6)))};
}

SDL_Color chequer(double u, double v) {
  const bool odd = (static_cast<int>(u * 8) + static_cast<int>(v * 8)) % 2 != 0;
  return odd ? SDL_Color{255, 0, 255, 255} : SDL_Color{160, 160, 160, 255};
}

template <class Change>
void change_colors(SDL_Surface& surface, Change change) {
  for (SDL_Color& pixel : pixels_of(surface)) {
    for (Uint8* channel : {&pixel.r, &pixel.g, &pixel.b})
      *channel = static_cast<Uint8>(std::min(255, change(*channel, pixel.a)));
  }
}

}  // namespace

Owned<SDL_Surface> Textures::load(const rigproof::TextureInfo& texture, bool is_only_one) const {
  const std::string_view source = texture.source;
  if (const auto bytes = texture.embedded_file())
    return Owned<SDL_Surface>(
        IMG_Load_RW(SDL_RWFromConstMem(bytes->data(), static_cast<int>(bytes->size())), 1));
  std::vector<std::filesystem::path> places;
  for (const auto& atlas : atlases_) places.push_back(atlas.parent_path() / source);
  places.push_back(asset_.parent_path() / source);
  // Games pair an atlas with its image themselves, so the name in it is often stale.
  if (is_only_one && atlases_.size() == 1)
    places.push_back(std::filesystem::path(atlases_[0]).replace_extension(".png"));
  if (const std::string stem = asset_.stem().string(); is_only_one && stem.ends_with("_ske"))
    places.push_back(asset_.parent_path() / (stem.substr(0, stem.size() - 3) + "tex.png"));
  for (const auto& place : places) {
    std::error_code ignored;
    if (is_regular_file(place, ignored)) return Owned<SDL_Surface>(IMG_Load(place.c_str()));
  }
  return nullptr;
}

Image& Textures::image(std::int32_t index, std::span<const rigproof::TextureInfo> all) {
  Image& image = images_[index];
  if (image.pixels) return image;
  if (index < 0) {
    image.pixels = generated(index == rigproof::dot_texture ? soft_dot : white);
  } else if (const auto loaded = load(all[index], all.size() == 1)) {
    image.pixels = as_rgba(*loaded);
    if (all[index].premultiplied)
      change_colors(*image.pixels,
                    [](int color, int alpha) { return (color * 255 + alpha / 2) / std::max(alpha, 1); });
  } else {
    image.is_missing = true;
    image.pixels = generated(chequer);
  }
  return image;
}

SDL_Texture* Textures::texture(Image& image, Texels texels, bool premultiplied) const {
  Owned<SDL_Texture>& made = image.textures[static_cast<std::size_t>(texels)][premultiplied ? 1 : 0];
  if (made) return made.get();
  const auto copy = as_rgba(*image.pixels);
  if (texels == Texels::white) change_colors(*copy, [](int, int) { return 255; });
  if (texels == Texels::inverted) change_colors(*copy, [](int color, int) { return 255 - color; });
  if (premultiplied) change_colors(*copy, [](int color, int alpha) { return (color * alpha + 127) / 255; });
  made = own(SDL_CreateTextureFromSurface(renderer_, copy.get()), "cannot make a texture");
  SDL_SetTextureScaleMode(made.get(), SDL_ScaleModeLinear);
  return made.get();
}

}  // namespace player
