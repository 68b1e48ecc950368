#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rigproof::pixels {

/// Red in the lowest byte, then green, blue and alpha.
using Pixel = std::uint32_t;

constexpr int channel_of(Pixel pixel, int channel) {
  return static_cast<int>(pixel >> (8 * channel) & 0xFFU);
}

constexpr Pixel pixel_of(int r, int g, int b, int a = 255) {
  return static_cast<Pixel>(r | g << 8 | b << 16) | static_cast<Pixel>(a) << 24;
}

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  friend bool operator==(const Size&, const Size&) = default;
};

struct Image {
  Image() = default;
  explicit Image(Size of, Pixel fill = 0) : size(of), pixels(of.area(), fill) {}

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
  [[nodiscard]] Pixel at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.width + x]; }

  Size size;
  /// Row by row, from the top.
  std::vector<Pixel> pixels;
};

inline constexpr int max_image_side = 8192;

/// Reads only the header. Throws Error, naming `file`.
Size png_size(std::string_view bytes, const std::string& file);
/// The stored values of any kind of PNG, whatever gamma it states. Throws Error, naming `file`, on a broken
/// one, and before decoding on one with a side over `max_image_side`.
Image decode_png(std::string_view bytes, const std::string& file);
std::string encode_png(const Image& image);
/// Whether `encode_png` made it.
bool is_our_png(std::string_view bytes);

}  // namespace rigproof::pixels
