#include "canvas.h"

#include <utility>

#include "lanes.h"
#include "pixels/rasteriser.h"

namespace rigproof::pixels {
namespace {

constexpr int fraction_bits = 24;

/// Bounded, so that a row of steps cannot overflow.
std::int64_t fixed_point(double texels) {
  return static_cast<std::int64_t>(std::clamp(texels, -1e7, 1e7) * (1 << fraction_bits));
}

/// Reads `count` texels along a row of the picture from `start`, clamped to the edges.
void sample_row(const Image& image, bool nearest, const Matrix& mapping, Point start, int count, Pixel* out) {
  const Point first = mapping.apply(start);
  const double to_corner = nearest ? 0 : 0.5 - 1.0 / 512;
  std::int64_t u = fixed_point(first.x - to_corner);
  std::int64_t v = fixed_point(first.y - to_corner);
  const std::int64_t u_step = fixed_point(mapping.a);
  const std::int64_t v_step = fixed_point(mapping.b);
  const std::int64_t width = image.size.width;
  const std::int64_t last_u = (width - 1) << fraction_bits;
  const std::int64_t last_v = std::int64_t{image.size.height - 1} << fraction_bits;
  const Pixel* texels = image.pixels.data();
  for (int i = 0; i < count; ++i, u += u_step, v += v_step) {
    const std::int64_t x = std::min(std::max(u, std::int64_t{0}), last_u);
    const std::int64_t y = std::min(std::max(v, std::int64_t{0}), last_v);
    const Pixel* above = texels + (y >> fraction_bits) * width + (x >> fraction_bits);
    const Pixel* below = y < last_v ? above + width : above;
    const int right = x < last_u ? 1 : 0;
    if (nearest || ((above[0] ^ above[right]) | (above[0] ^ below[0]) | (above[0] ^ below[right])) == 0) {
      out[i] = above[0];
      continue;
    }
    using namespace lanes;
    const auto across = static_cast<unsigned>(x >> (fraction_bits - 8) & 0xFF);
    const auto down = static_cast<unsigned>(y >> (fraction_bits - 8) & 0xFF);
    out[i] = packed(mixed(mixed(spread(above[0]), spread(above[right]), across),
                          mixed(spread(below[0]), spread(below[right]), across), down));
  }
}

/// Trilinear filtering. `coarser` is room for a second row.
void sample_mipmaps(const Item& item, const Matrix& mapping, Point start, int count, Pixel* out,
                    Pixel* coarser) {
  const double stride = std::max(std::hypot(mapping.a, mapping.b), std::hypot(mapping.c, mapping.d));
  const double detail = std::clamp(std::log2(stride), 0.0, 12.0);
  int level = static_cast<int>(detail);
  const auto share = static_cast<unsigned>((detail - level) * 256);
  for (Pixel* row : {out, coarser}) {
    const Image& image = item.texture->texels(item.quirks.upload, level++);
    const Matrix shrink{.a = static_cast<double>(image.size.width) / item.texture->size().width,
                        .d = static_cast<double>(image.size.height) / item.texture->size().height};
    sample_row(image, false, shrink * mapping, start, count, row);
  }
  for (int i = 0; i < count; ++i)
    out[i] = lanes::packed(lanes::mixed(lanes::spread(out[i]), lanes::spread(coarser[i]), share));
}

}  // namespace

void Canvas::draw(const Scene& scene, const Window& window, const Sampling& sampling) {
  for (int y = 0; y < image.size.height; ++y) {
    if (window[y].begin < window[y].end)
      std::fill_n(&image.at(window[y].begin, y), window[y].end - window[y].begin, scene.background);
  }
  stencilled_.reset();
  for (std::size_t i = 0; i < scene.items.size(); ++i) {
    const std::optional<std::size_t>& mask = scene.items[i].mask;
    if (mask && std::exchange(stencilled_, mask) != mask) {
      stencil_.assign(image.pixels.size(), 0);
      stamp(scene.masks.at(*mask), sampling.coverage, window, image.size.width, stencil_);
    }
    draw_item(scene, i, window, sampling);
  }
}

void Canvas::draw_item(const Scene& scene, std::size_t index, const Window& window,
                       const Sampling& sampling) {
  const Item& item = scene.items[index];
  const Image* texture = item.texture != nullptr ? &item.texture->texels(item.quirks.upload) : nullptr;
  if (texture == nullptr) std::ranges::fill(texels_, pixel_of(255, 255, 255));
  for (std::size_t i = 0; i < item.shape.indices.size(); i += 3) {
    const std::uint32_t* indices = &item.shape.indices[i];
    const Triangle corners = triangle_at(item.shape.vertices, indices);
    const std::optional<Matrix> mapping = mapping_of(corners, triangle_at(item.uvs, indices));
    if (!mapping) continue;
    const Color& color = *indices < item.vertex_colors.size() ? item.vertex_colors[*indices] : item.color;
    const Shader shader(item, color, scene.background, sampling.leaning);

    const auto shade = [&](int y, Span span) {
      const int count = span.end - span.begin;
      const Point start{span.begin + 0.5 + sampling.shading.x, y + 0.5 + sampling.shading.y};
      if (texture != nullptr && item.quirks.has_mipmaps) {
        sample_mipmaps(item, *mapping, start, count, texels_.data(), coarser_.data());
      } else if (texture != nullptr) {
        sample_row(*texture, item.nearest, *mapping, start, count, texels_.data());
      }
      shader.blend(texels_.data(), &image.at(span.begin, y), count);
      for (int x = 0; !owners.empty() && x < count; ++x) {
        std::uint32_t& owner = owners[static_cast<std::size_t>(y) * image.size.width + span.begin + x];
        if (owner == 0 || channel_of(texels_[x], 3) * color.a >= 32) owner = index + 1;
      }
    };
    scan(corners, sampling.coverage, window, [&](int y, Span span) {
      if (!item.mask) return shade(y, span);
      const std::uint8_t* row = &stencil_[static_cast<std::size_t>(y) * image.size.width];
      const std::uint8_t* end = row + span.end;
      for (const std::uint8_t* at = row + span.begin; (at = std::find(at, end, 1)) != end;) {
        const auto begin = static_cast<int>(at - row);
        at = std::find(at, end, 0);
        shade(y, {begin, static_cast<int>(at - row)});
      }
    });
  }
}

Image draw(const Scene& scene) {
  Canvas canvas(scene.size);
  canvas.draw(scene, whole_window(scene.size));
  return std::move(canvas.image);
}

}  // namespace rigproof::pixels
