#include "painter.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "rigproof/draw_list.h"

namespace player {
namespace {

/// It leaves the window's alpha alone.
SDL_BlendMode custom_mode(SDL_BlendFactor source, SDL_BlendFactor target, SDL_BlendOperation operation) {
  return SDL_ComposeCustomBlendMode(source, target, operation, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE,
                                    SDL_BLENDOPERATION_ADD);
}

SDL_BlendMode subtracting() {
  return custom_mode(SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
}

/// The modes that need colours which are multiplied by their alpha.
std::optional<SDL_BlendMode> premultiplied_mode(rigproof::BlendMode blend) {
  switch (blend) {
    case rigproof::BlendMode::multiply:
      return SDL_BLENDMODE_MUL;
    case rigproof::BlendMode::screen:
      return custom_mode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD);
    case rigproof::BlendMode::lighten:
      return custom_mode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_MAXIMUM);
    default:
      return std::nullopt;
  }
}

/// In one colour, with the alpha that each vertex had.
Triangles recolored(Triangles triangles, double r, double g, double b) {
  for (SDL_Vertex& vertex : triangles) vertex.color = color_of(r, g, b, vertex.color.a / 255.0);
  return triangles;
}

}  // namespace

Painter::Painter(SDL_Renderer* renderer, Show& show, const Options& options)
    : renderer_(renderer), show_(show), textures_(renderer, show.contents(), options) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  in_software_ = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

void Painter::paint() {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer_, &width, &height);
  SDL_SetRenderDrawColor(renderer_, 96, 104, 112, 255);
  SDL_RenderClear(renderer_);
  const View view(show_.extent(), show_.contents().y_up, width, height);
  for (const Item& item : show_.items()) paint_item(item, view);
  SDL_RenderPresent(renderer_);
}

void Painter::paint_item(const Item& item, const View& view) {
  if (item.details.text) return warn("text is not drawn");
  const auto masked = [&](const Triangles& triangles) {
    return item.mask != nullptr ? clipped(triangles, *item.mask, view) : triangles;
  };
  Image& image = textures_.image_of(item);
  const Triangles fill = masked(fill_of(item, view, *image.pixels));
  if (!draw_blended(fill, image, item.blend)) {
    const bool brightens =
        item.blend == rigproof::BlendMode::screen || item.blend == rigproof::BlendMode::lighten;
    warn("this renderer has no blend mode " + std::string(name_of(item.blend)) +
         (brightens ? ", so it is drawn as add" : ", so it is drawn as normal"));
    draw_blended(fill, image, brightens ? rigproof::BlendMode::add : rigproof::BlendMode::normal);
  }

  // SDL can only multiply a texel by a colour. What is added to that takes further passes.
  if (const auto& dark = item.details.dark)
    draw(recolored(fill, dark->r, dark->g, dark->b), image, Texels::inverted, SDL_BLENDMODE_ADD);
  const auto [r, g, b, a] = item.color_offset;
  if (r > 0 || g > 0 || b > 0) draw(recolored(fill, r, g, b), image, Texels::white, SDL_BLENDMODE_ADD);
  if ((r < 0 || g < 0 || b < 0) && !draw(recolored(fill, -r, -g, -b), image, Texels::white, subtracting()))
    warn("this renderer cannot subtract, so a negative colour offset is left out");

  if (const Triangles line = item.details.stroke ? masked(stroke_of(item, view)) : Triangles();
      !line.empty()) {
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(renderer_, nullptr, line.data(), static_cast<int>(line.size()), nullptr, 0);
  }
}

bool Painter::draw_blended(Triangles triangles, Image& image, rigproof::BlendMode blend) {
  if (blend == rigproof::BlendMode::normal || blend == rigproof::BlendMode::layer)
    return draw(triangles, image, Texels::plain, SDL_BLENDMODE_BLEND);
  if (blend == rigproof::BlendMode::add) return draw(triangles, image, Texels::plain, SDL_BLENDMODE_ADD);
  if (blend == rigproof::BlendMode::subtract) return draw(triangles, image, Texels::plain, subtracting());
  const auto mode = premultiplied_mode(blend);
  if (!mode) return false;
  for (SDL_Vertex& vertex : triangles) {
    for (Uint8* channel : {&vertex.color.r, &vertex.color.g, &vertex.color.b})
      *channel = static_cast<Uint8>(*channel * vertex.color.a / 255);
  }
  return draw(triangles, image, Texels::premultiplied, *mode);
}

bool Painter::draw(const Triangles& triangles, Image& image, Texels texels, SDL_BlendMode mode) {
  SDL_Texture* texture = textures_.texture(image, texels);
  if (SDL_SetTextureBlendMode(texture, mode) != 0) return false;
  const auto render = [&](const SDL_Vertex* first, std::size_t count) {
    if (count > 0 && SDL_RenderGeometry(renderer_, texture, first, static_cast<int>(count), nullptr, 0) != 0)
      sdl_failed("cannot draw");
  };
  if (!in_software_) {
    render(triangles.data(), triangles.size());
    return true;
  }
  // The software renderer overflows where a triangle's area times the texture's size is large. It also takes
  // two triangles that form an upright rectangle for a plain copy, even if their uvs are turned.
  const double longest =
      std::sqrt((1 << 28) / static_cast<double>(std::max(image.pixels->w, image.pixels->h)));
  const Triangles small = subdivided(triangles, longest);
  for (std::size_t first = 0; first < small.size(); first += 3) render(&small[first], 3);
  return true;
}

}  // namespace player
