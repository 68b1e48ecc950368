#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "pixels/scene.h"

namespace rigproof::pixels {

/// The pixels of one row from `begin` up to `end`.
struct Span {
  int begin = 0;
  int end = 0;
};

/// The part of a picture to draw: a span for each of its rows.
using Window = std::vector<Span>;

inline Window whole_window(Size size) {
  return Window(size.height, {0, size.width});
}

using Triangle = std::array<Point, 3>;

inline Triangle triangle_at(const std::vector<Point>& points, const std::uint32_t* indices) {
  return {points[indices[0]], points[indices[1]], points[indices[2]]};
}

inline Triangle first_triangle(const std::vector<Point>& points) {
  return {points[0], points[1], points[2]};
}

/// The transform that takes one triangle to another. Unset if the first has no area.
inline std::optional<Matrix> mapping_of(const Triangle& from, const Triangle& to) {
  const auto basis = [](const Triangle& t) {
    return Matrix{t[1].x - t[0].x, t[1].y - t[0].y, t[2].x - t[0].x, t[2].y - t[0].y, t[0].x, t[0].y};
  };
  const Matrix m = basis(from);
  const double area = m.determinant();
  const Matrix mapping =
      basis(to) * Matrix{m.d / area, -m.b / area, -m.c / area, m.a / area} * Matrix{.x = -m.x, .y = -m.y};
  const double sum = mapping.a + mapping.b + mapping.c + mapping.d + mapping.x + mapping.y;
  return std::abs(sum) < 1e100 ? std::optional(mapping) : std::nullopt;
}

/// Calls `visit(y, span)` for the pixels of `window` whose centres, moved by `offset`, lie in the triangle.
/// Of two triangles that share an edge, exactly one has each pixel on it.
template <class Visit>
void scan(Triangle corners, Point offset, const Window& window, const Visit& visit) {
  double sum = 0;
  for (Point& corner : corners) {
    corner = {corner.x - offset.x - 0.5, corner.y - offset.y - 0.5};
    sum += corner.x + corner.y;
  }
  if (!std::isfinite(sum)) return;
  auto& [top, middle, bottom] = corners;
  if (middle.y < top.y) std::swap(top, middle);
  if (bottom.y < middle.y) std::swap(middle, bottom);
  if (middle.y < top.y) std::swap(top, middle);
  // NaN gives `low`.
  const auto first_from = [](double at, int low, int high) {
    if (!(at > low)) return low;
    if (at >= high) return high;
    const int whole = static_cast<int>(at);
    return whole < at ? whole + 1 : whole;
  };
  const auto x_on = [](Point from, Point to, double y) {
    return from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
  };
  const int height = static_cast<int>(window.size());
  for (int y = first_from(top.y, 0, height), end = first_from(bottom.y, 0, height); y < end; ++y) {
    const Span row = window[y];
    if (row.begin >= row.end) continue;
    const int one = first_from(x_on(top, bottom, y), row.begin, row.end);
    const int other =
        first_from(y < middle.y ? x_on(top, middle, y) : x_on(middle, bottom, y), row.begin, row.end);
    if (one != other) visit(y, Span{std::min(one, other), std::max(one, other)});
  }
}

/// Sets the entry of each pixel that the shape covers. `stencil` has rows of `width`.
inline void stamp(const Shape& shape, Point offset, const Window& window, int width,
                  std::vector<std::uint8_t>& stencil) {
  for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
    scan(triangle_at(shape.vertices, &shape.indices[i]), offset, window, [&](int y, Span span) {
      std::fill_n(&stencil[static_cast<std::size_t>(y) * width + span.begin], span.end - span.begin, 1);
    });
  }
}

}  // namespace rigproof::pixels
