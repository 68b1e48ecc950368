#include "triangles.h"

#include <algorithm>
#include <cmath>

namespace player {
namespace {

using Vertex = rigproof::BatchVertex;

/// Twice the signed area of the triangle a, b, p.
float side_of(const Vertex& a, const Vertex& b, const Vertex& p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

/// The vertices of a triangle share their colour.
Vertex between(const Vertex& a, const Vertex& b, float t) {
  return {
      std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t), std::lerp(a.u, b.u, t), std::lerp(a.v, b.v, t), a.color,
      a.color_offset};
}

/// The part of a convex polygon on the positive side of the line from a to b.
std::vector<Vertex> cut(const std::vector<Vertex>& polygon, const Vertex& a, const Vertex& b) {
  std::vector<Vertex> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vertex& next = polygon[(i + 1) % polygon.size()];
    const float here = side_of(a, b, polygon[i]);
    const float there = side_of(a, b, next);
    if (here >= 0) kept.push_back(polygon[i]);
    if ((here >= 0) != (there >= 0)) kept.push_back(between(polygon[i], next, here / (here - there)));
  }
  return kept;
}

/// Neighbours cut a shared edge at the same points, so no crack opens between them.
void add_in_halves(Triangles& small, const Vertex& a, const Vertex& b, const Vertex& c, double longest) {
  const auto length = [](const Vertex& from, const Vertex& to) {
    return std::hypot(to.x - from.x, to.y - from.y);
  };
  if (length(a, b) < std::max(length(b, c), length(c, a))) return add_in_halves(small, b, c, a, longest);
  if (length(a, b) <= longest) return void(small.insert(small.end(), {a, b, c}));
  const Vertex middle = between(a, b, 0.5F);
  add_in_halves(small, a, middle, c, longest);
  add_in_halves(small, middle, b, c, longest);
}

}  // namespace

rigproof::Matrix fitting_view(const rigproof::Extent& extent, bool y_up, int width, int height) {
  constexpr double filled = 0.9;
  constexpr double least = 1e-3;
  const auto [min, max] = extent;
  const double scale =
      filled * std::min(width / std::max(max.x - min.x, least), height / std::max(max.y - min.y, least));
  const double y_scale = y_up ? -scale : scale;
  return {
      scale, 0, 0, y_scale, (width - scale * (min.x + max.x)) / 2, (height - y_scale * (min.y + max.y)) / 2};
}

Triangles placed(const rigproof::BatchList& list, std::size_t first, std::size_t count,
                 const rigproof::Matrix& view) {
  // Far enough to be out of any window, and near enough for SDL's integers.
  const auto bounded = [](double pixel) { return static_cast<float>(std::clamp(pixel, -8192.0, 8192.0)); };
  Triangles triangles;
  for (const std::uint32_t index : list.indices.subspan(first, count)) {
    Vertex& vertex = triangles.emplace_back(list.vertices[index]);
    const rigproof::Point pixel = view.apply({vertex.x, vertex.y});
    vertex.x = bounded(pixel.x);
    vertex.y = bounded(pixel.y);
  }
  return triangles;
}

Triangles clipped(const Triangles& triangles, const Triangles& mask) {
  Triangles kept;
  for (std::size_t t = 0; t + 2 < triangles.size(); t += 3) {
    for (std::size_t m = 0; m + 2 < mask.size(); m += 3) {
      Vertex a = mask[m], b = mask[m + 1], c = mask[m + 2];
      if (side_of(a, b, c) == 0) continue;
      if (side_of(a, b, c) < 0) std::swap(b, c);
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
