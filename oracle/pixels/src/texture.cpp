#include "pixels/texture.h"

#include <algorithm>

namespace rigproof::pixels {
namespace {

Image premultiplied(Image image) {
  for (Pixel& pixel : image.pixels) {
    const int alpha = channel_of(pixel, 3);
    const auto scaled = [&](int channel) { return (channel_of(pixel, channel) * alpha + 127) / 255; };
    if (alpha < 255) pixel = pixel_of(scaled(0), scaled(1), scaled(2), alpha);
  }
  return image;
}

Image with_red_and_blue_swapped(Image image) {
  for (Pixel& pixel : image.pixels)
    pixel = (pixel & 0xFF00FF00U) | (pixel >> 16 & 0xFFU) | (pixel & 0xFFU) << 16;
  return image;
}

Image halved(const Image& image) {
  Image half({std::max(1, image.size.width / 2), std::max(1, image.size.height / 2)});
  for (int y = 0; y < half.size.height; ++y) {
    for (int x = 0; x < half.size.width; ++x) {
      const int right = std::min(2 * x + 1, image.size.width - 1);
      const int below = std::min(2 * y + 1, image.size.height - 1);
      const auto mean = [&](int c) {
        return (channel_of(image.at(2 * x, 2 * y), c) + channel_of(image.at(right, 2 * y), c) +
                channel_of(image.at(2 * x, below), c) + channel_of(image.at(right, below), c) + 2) /
               4;
      };
      half.at(x, y) = pixel_of(mean(0), mean(1), mean(2), mean(3));
    }
  }
  return half;
}

}  // namespace

void Region::trim(Point offset, Point whole) {
  cut_before = offset;
  cut_after = {whole.x - offset.x - upright_size().x, whole.y - offset.y - upright_size().y};
}

const Image& Texture::texels(Upload upload, int level) const {
  const bool is_stored =
      upload == Upload::as_stored || (upload == Upload::premultiplied && is_premultiplied_);
  if (is_stored && level == 0) return stored_;
  Image& image = uploads_[{upload, level}];
  if (!image.pixels.empty()) return image;
  if (level > 0) return image = halved(texels(upload, level - 1));
  if (upload == Upload::premultiplied) return image = premultiplied(stored_);
  const Image& right = texels(Upload::premultiplied);
  return image =
             upload == Upload::premultiplied_twice ? premultiplied(right) : with_red_and_blue_swapped(right);
}

const Region* Texture::region_at(Point texel) const {
  const Region* found = nullptr;
  for (const Region& region : regions_) {
    const bool holds = texel.x > region.corner.x && texel.x < region.corner.x + region.size.x &&
                       texel.y > region.corner.y && texel.y < region.corner.y + region.size.y;
    if (holds && (found == nullptr || region.size.x * region.size.y < found->size.x * found->size.y))
      found = &region;
  }
  return found;
}

Image test_card(Size size, std::string_view seed) {
  constexpr int cell = 6;
  std::uint32_t salt = 0;
  for (const char letter : seed) salt = salt * 31 + static_cast<unsigned char>(letter);
  Image card(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      std::uint32_t noise = (salt + x / cell * 7919U + y / cell * 104729U) * 0x9E3779B1U;
      noise = (noise ^ noise >> 15) * 0x85EBCA6BU;
      const int kind = channel_of(noise, 3) / 32;
      const int alpha = kind == 0 ? 0 : kind < 3 ? 60 + 30 * (x % cell) : 255;
      card.at(x, y) = pixel_of(channel_of(noise, 0), channel_of(noise, 1), channel_of(noise, 2), alpha);
    }
  }
  // It is then valid whether or not an atlas calls it premultiplied.
  return premultiplied(std::move(card));
}

}  // namespace rigproof::pixels
