#include "triangles.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace player {
namespace {

/// Twice the signed area of the triangle a, b, p.
float side_of(SDL_FPoint a, SDL_FPoint b, SDL_FPoint p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

SDL_Vertex between(const SDL_Vertex& a, const SDL_Vertex& b, float t) {
  const auto point = [t](SDL_FPoint p, SDL_FPoint q) {
    return SDL_FPoint{std::lerp(p.x, q.x, t), std::lerp(p.y, q.y, t)};
  };
  // The vertices of a triangle share their colour.
  return {point(a.position, b.position), a.color, point(a.tex_coord, b.tex_coord)};
}

/// The part of a convex polygon on the positive side of the line from a to b.
std::vector<SDL_Vertex> cut(const std::vector<SDL_Vertex>& polygon, SDL_FPoint a, SDL_FPoint b) {
  std::vector<SDL_Vertex> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const SDL_Vertex& next = polygon[(i + 1) % polygon.size()];
    const float here = side_of(a, b, polygon[i].position);
    const float there = side_of(a, b, next.position);
    if (here >= 0) kept.push_back(polygon[i]);
    if ((here >= 0) != (there >= 0)) kept.push_back(between(polygon[i], next, here / (here - there)));
  }
  return kept;
}

/// Neighbours cut a shared edge at the same points, so no crack opens between them.
void add_in_halves(Triangles& small, const SDL_Vertex& a, const SDL_Vertex& b, const SDL_Vertex& c,
                   double longest) {
  const auto length = [](const SDL_Vertex& from, const SDL_Vertex& to) {
    return std::hypot(to.position.x - from.position.x, to.position.y - from.position.y);
  };
  if (length(a, b) < std::max(length(b, c), length(c, a))) return add_in_halves(small, b, c, a, longest);
  if (length(a, b) <= longest) return void(small.insert(small.end(), {a, b, c}));
  const SDL_Vertex middle = between(a, b, 0.5F);
  add_in_halves(small, a, middle, c, longest);
  add_in_halves(small, middle, b, c, longest);
}

/// From 0 to 1, outside which SDL refuses to draw. NaN becomes 0.
double unit(double number) {
  return number > 0 ? std::min(number, 1.0) : 0;
}

}  // namespace

View::View(const Extent& extent, bool y_up, int width, int height) {
  if (extent.left > extent.right) return;
  constexpr double filled = 0.9;
  constexpr double least = 1e-3;
  scale_ = filled * std::min(width / std::max(extent.right - extent.left, least),
                             height / std::max(extent.high - extent.low, least));
  y_scale_ = y_up ? -scale_ : scale_;
  x_ = (width - scale_ * (extent.left + extent.right)) / 2;
  y_ = (height - y_scale_ * (extent.low + extent.high)) / 2;
}

SDL_FPoint View::place(const double* xy) const {
  // Far enough to be out of any window, and near enough for SDL's integers.
  const auto bounded = [](double pixel) {
    return static_cast<float>(std::isnan(pixel) ? 0 : std::clamp(pixel, -8192.0, 8192.0));
  };
  return {bounded(x_ + scale_ * xy[0]), bounded(y_ + y_scale_ * xy[1])};
}

SDL_Color color_of(double r, double g, double b, double a) {
  const auto byte = [](double channel) { return static_cast<Uint8>(std::lround(255 * unit(channel))); };
  return {byte(r), byte(g), byte(b), byte(a)};
}

Triangles fill_of(const Item& item, const View& view, const SDL_Surface& image) {
  const double width = item.u_in_pixels ? image.w : 1;
  const double height = item.v_in_pixels ? image.h : 1;
  const std::array own_color{item.color.r, item.color.g, item.color.b, item.color.a};
  const std::span<const double> uvs = item.uvs;

  Triangles triangles;
  for (const std::size_t index : item.indices) {
    const double* color = item.details.colors.empty() ? own_color.data() : &item.details.colors[4 * index];
    SDL_FPoint uv{0.5F, 0.5F};
    if (2 * index < uvs.size()) {
      uv = {static_cast<float>(unit(uvs[2 * index] / width)),
            static_cast<float>(unit(uvs[2 * index + 1] / height))};
    }
    triangles.push_back({view.place(&item.vertices[2 * index]),
                         color_of(color[0], color[1], color[2], color[3] + item.color_offset.a), uv});
  }
  return triangles;
}

Triangles stroke_of(const Item& item, const View& view) {
  const auto [red, green, blue, alpha] = item.details.stroke->color;
  const SDL_Color color = color_of(red, green, blue, alpha);
  const auto half =
      static_cast<float>(std::clamp(item.details.stroke->width * view.scale() / 2, 0.0, 4096.0));
  Triangles triangles;
  for (std::size_t i = 0; i < item.vertices.size(); i += 2) {
    const SDL_FPoint a = view.place(&item.vertices[i]);
    const SDL_FPoint b = view.place(&item.vertices[(i + 2) % item.vertices.size()]);
    const float length = std::hypot(b.x - a.x, b.y - a.y);
    if (length == 0) continue;
    // Each piece runs on by half its width, which closes the corners.
    const float x = (b.x - a.x) / length * half;
    const float y = (b.y - a.y) / length * half;
    const std::array<SDL_FPoint, 4> corners{{{a.x - x - y, a.y - y + x},
                                             {a.x - x + y, a.y - y - x},
                                             {b.x + x + y, b.y + y - x},
                                             {b.x + x - y, b.y + y + x}}};
    for (const int corner : {0, 1, 2, 0, 2, 3}) triangles.push_back({corners[corner], color, {}});
  }
  return triangles;
}

Triangles clipped(const Triangles& triangles, const rigproof::openbone::Mask& mask, const View& view) {
  Triangles kept;
  for (std::size_t m = 0; m + 2 < mask.indices.size(); m += 3) {
    const auto corner = [&](std::size_t i) {
      return view.place(&mask.vertices[std::size_t{2} * mask.indices[m + i]]);
    };
    SDL_FPoint a = corner(0), b = corner(1), c = corner(2);
    if (side_of(a, b, c) == 0) continue;
    if (side_of(a, b, c) < 0) std::swap(b, c);
    for (std::size_t t = 0; t + 2 < triangles.size(); t += 3) {
      const auto polygon =
          cut(cut(cut({triangles[t], triangles[t + 1], triangles[t + 2]}, a, b), b, c), c, a);
      for (std::size_t i = 2; i < polygon.size(); ++i)
        kept.insert(kept.end(), {polygon[0], polygon[i - 1], polygon[i]});
    }
  }
  return kept;
}

Triangles subdivided(const Triangles& triangles, double longest) {
  Triangles small;
  for (std::size_t t = 0; t + 2 < triangles.size(); t += 3)
    add_in_halves(small, triangles[t], triangles[t + 1], triangles[t + 2], longest);
  return small;
}

}  // namespace player
