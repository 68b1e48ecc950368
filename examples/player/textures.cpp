#include "textures.h"

#include <SDL_image.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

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

SDL_Color soft_dot(double u, double v) {
  return {255, 255, 255, static_cast<Uint8>(255 * std::max(0.0, 1 - 2 * std::hypot(u - 0.5, v - 0.5)))};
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

Owned<SDL_Surface> Textures::load(const rigproof::TextureInfo& texture) const {
  const std::string_view source = texture.source;
  if (const auto bytes = texture.embedded_file())
    return Owned<SDL_Surface>(
        IMG_Load_RW(SDL_RWFromConstMem(bytes->data(), static_cast<int>(bytes->size())), 1));
  std::vector<std::filesystem::path> places{options_.file.parent_path() / source};
  for (const auto& atlas : options_.atlases) places.push_back(atlas.parent_path() / source);
  // Games pair an atlas with its image themselves, so the name in it is often stale.
  if (options_.atlases.size() == 1)
    places.push_back(std::filesystem::path(options_.atlases[0]).replace_extension(".png"));
  if (const std::string stem = options_.file.stem().string();
      stem.ends_with("_ske") && contents_.textures.size() == 1)
    places.push_back(options_.file.parent_path() / (stem.substr(0, stem.size() - 3) + "tex.png"));
  for (const auto& place : places) {
    std::error_code ignored;
    if (is_regular_file(place, ignored)) return Owned<SDL_Surface>(IMG_Load(place.c_str()));
  }
  return nullptr;
}

Image& Textures::image_of(const Item& item) {
  const std::string_view name = item.texture;
  if (const auto known = images_.find(name); known != images_.end()) return known->second;

  Image& image = images_[std::string(name)];
  const auto texture = std::ranges::find(contents_.textures, name, &rigproof::TextureInfo::name);
  if (name.empty() || texture == contents_.textures.end()) {
    image.pixels = name.empty() ? generated([](double, double) {
      return SDL_Color{255, 255, 255, 255};
    })
                                : generated(soft_dot);
  } else if (const auto loaded = load(*texture)) {
    image.pixels = as_rgba(*loaded);
    if (texture->premultiplied)
      change_colors(*image.pixels, [](int color, int alpha) { return color * 255 / std::max(alpha, 1); });
  } else {
    warn("cannot find or read the image " + std::string(name));
    image.pixels = generated(chequer);
  }
  return image;
}

SDL_Texture* Textures::texture(Image& image, Texels texels) const {
  Owned<SDL_Texture>& made = image.textures[static_cast<std::size_t>(texels)];
  if (made) return made.get();
  const auto copy = as_rgba(*image.pixels);
  if (texels == Texels::premultiplied)
    change_colors(*copy, [](int color, int alpha) { return color * alpha / 255; });
  if (texels == Texels::white) change_colors(*copy, [](int, int) { return 255; });
  if (texels == Texels::inverted) change_colors(*copy, [](int color, int) { return 255 - color; });
  made = own(SDL_CreateTextureFromSurface(renderer_, copy.get()), "cannot make a texture");
  SDL_SetTextureScaleMode(made.get(), SDL_ScaleModeLinear);
  return made.get();
}

}  // namespace player
