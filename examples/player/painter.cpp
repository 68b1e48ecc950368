#include "painter.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace player {
namespace {

using rigproof::BatchVertex;
using rigproof::BlendMode;

/// From 0 to 1, outside which SDL refuses to draw. NaN becomes 0.
float unit(double number) {
  return number > 0 ? static_cast<float>(std::min(number, 1.0)) : 0;
}

Uint8 byte_of(double channel) {
  return static_cast<Uint8>(std::lround(255 * unit(channel)));
}

struct Blending {
  SDL_BlendMode mode;
  bool premultiplied = true;
};

/// It leaves the window's alpha alone.
Blending custom(SDL_BlendFactor source, SDL_BlendFactor target,
                SDL_BlendOperation operation = SDL_BLENDOPERATION_ADD) {
  return {SDL_ComposeCustomBlendMode(source, target, operation, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE,
                                     SDL_BLENDOPERATION_ADD)};
}

/// Texels are premultiplied, or filtering would bleed the colour of transparent ones into their neighbours.
/// The software renderer neither filters nor has custom modes.
std::optional<Blending> blending_of(BlendMode blend, bool in_software) {
  constexpr SDL_BlendFactor one = SDL_BLENDFACTOR_ONE;
  switch (blend) {
    case BlendMode::normal:
    case BlendMode::layer:
      return in_software ? Blending{SDL_BLENDMODE_BLEND, false}
                         : custom(one, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA);
    case BlendMode::add:
      return in_software ? Blending{SDL_BLENDMODE_ADD, false} : custom(one, one);
    case BlendMode::multiply:
      return Blending{SDL_BLENDMODE_MUL};
    case BlendMode::screen:
      return custom(one, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR);
    case BlendMode::subtract:
      return custom(one, one, SDL_BLENDOPERATION_REV_SUBTRACT);
    case BlendMode::lighten:
      return custom(one, one, SDL_BLENDOPERATION_MAXIMUM);
    default:
      return std::nullopt;
  }
}

// SDL can only multiply a texel by a colour from 0 to 1. So texel * color + offset takes up to four passes:
// texel * gain + (1 - texel) * loss + lift - drop.

template <class Channel>
std::array<float, 3> each_channel(const BatchVertex& vertex, Channel channel) {
  const auto at = [&](std::size_t i) { return unit(channel(vertex.color[i], vertex.color_offset[i])); };
  return {at(0), at(1), at(2)};
}

std::array<float, 3> gain(const BatchVertex& vertex) {
  return each_channel(vertex, [](float color, float) { return color; });
}

std::array<float, 3> loss(const BatchVertex& vertex) {
  return each_channel(vertex, [](float color, float) { return -color; });
}

std::array<float, 3> lift(const BatchVertex& vertex) {
  return each_channel(vertex, [](float color, float offset) { return offset + std::min(color, 0.0F); });
}

std::array<float, 3> drop(const BatchVertex& vertex) {
  return each_channel(vertex, [](float color, float offset) { return -offset - std::min(color, 0.0F); });
}

constexpr std::array<float, 3> black{};

bool takes_one_pass(const BatchVertex& vertex) {
  return loss(vertex) == black && lift(vertex) == black && drop(vertex) == black;
}

}  // namespace

Painter::Painter(SDL_Renderer* renderer, Textures textures, Complaint complain)
    : renderer_(renderer), textures_(std::move(textures)), complain_(std::move(complain)) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  in_software_ = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

void Painter::paint(const rigproof::Instance& instance, const rigproof::Matrix& view,
                    rigproof::Color background) {
  SDL_SetRenderDrawColor(renderer_, byte_of(background.r), byte_of(background.g), byte_of(background.b), 255);
  SDL_RenderClear(renderer_);
  const rigproof::BatchList list = instance.batches();
  const std::span<const rigproof::TextureInfo> textures = instance.textures();
  for (const rigproof::Batch& batch : list.batches) {
    if (batch.index_count == 0) {
      warn("text is not drawn");
      continue;
    }
    Image& image = textures_.image(batch.texture, textures);
    if (image.is_missing) complain_("cannot find or read the image " + textures[batch.texture].name);
    Triangles triangles = placed(list, batch.first_index, batch.index_count, view);
    for (BatchVertex& vertex : triangles) {
      if (batch.u_in_pixels) vertex.u /= static_cast<float>(image.pixels->w);
      if (batch.v_in_pixels) vertex.v /= static_cast<float>(image.pixels->h);
    }
    if (batch.mask_index_count > 0)
      triangles = clipped(triangles, placed(list, batch.first_mask_index, batch.mask_index_count, view));
    if (std::ranges::all_of(triangles, takes_one_pass)) {
      paint_batch(triangles, image, batch.blend);
      continue;
    }
    // One triangle's passes must be done before the next covers it.
    for (auto first = triangles.begin(); first != triangles.end(); first += 3)
      paint_batch({first, first + 3}, image, batch.blend);
  }
}

void Painter::paint_batch(const Triangles& triangles, Image& image, BlendMode blend) {
  if (triangles.empty()) return;
  if (!draw(triangles, image, Texels::plain, gain, blend)) {
    complain_("this renderer has no blend mode " + std::string(name_of(blend)));
    const bool brightens = blend == BlendMode::screen || blend == BlendMode::lighten;
    draw(triangles, image, Texels::plain, gain, brightens ? BlendMode::add : BlendMode::normal);
  }
  const BatchVertex& first = triangles.front();
  if (loss(first) != black) draw(triangles, image, Texels::inverted, loss, BlendMode::add);
  if (lift(first) != black) draw(triangles, image, Texels::white, lift, BlendMode::add);
  if (drop(first) != black && !draw(triangles, image, Texels::white, drop, BlendMode::subtract))
    complain_("this renderer cannot subtract, so a negative colour offset is left out");
}

bool Painter::draw(const Triangles& triangles, Image& image, Texels texels, Shade shade, BlendMode blend) {
  const std::optional<Blending> blending = blending_of(blend, in_software_);
  if (!blending) return false;
  SDL_Texture* texture = textures_.texture(image, texels, blending->premultiplied);
  if (SDL_SetTextureBlendMode(texture, blending->mode) != 0) return false;

  // The software renderer overflows where a triangle's area times the texture's size is large. It also takes
  // two triangles that form an upright rectangle for a plain copy, even if their uvs are turned.
  const double longest =
      std::sqrt((1 << 28) / static_cast<double>(std::max(image.pixels->w, image.pixels->h)));
  std::vector<SDL_Vertex> vertices;
  for (const BatchVertex& vertex : in_software_ ? subdivided(triangles, longest) : triangles) {
    const float alpha = unit(vertex.color[3] + vertex.color_offset[3]);
    const float factor = blending->premultiplied ? alpha : 1;
    const auto [r, g, b] = shade(vertex);
    vertices.push_back({{vertex.x, vertex.y},
                        {byte_of(r * factor), byte_of(g * factor), byte_of(b * factor), byte_of(alpha)},
                        {unit(vertex.u), unit(vertex.v)}});
  }
  const std::size_t at_once = in_software_ ? 3 : vertices.size();
  for (std::size_t first = 0; first < vertices.size(); first += at_once) {
    if (SDL_RenderGeometry(renderer_, texture, &vertices[first], static_cast<int>(at_once), nullptr, 0) != 0)
      sdl_failed("cannot draw");
  }
  return true;
}

}  // namespace player
