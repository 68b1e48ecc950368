#include "maths.h"

#include <bit>
#include <cstdint>

namespace rigproof::openbone {

Matrix rigid(double degrees, Point origin) {
  const Point axis = heading_to(degrees * radians_per_degree);
  return {axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y};
}

Matrix inverse_of(const Matrix& m) {
  const double determinant = m.determinant() == 0 ? 1e-9 : m.determinant();
  Matrix inverse{m.d / determinant, -m.b / determinant, -m.c / determinant, m.a / determinant, 0, 0};
  const Point moved = apply_linear(inverse, origin_of(m));
  inverse.x = -moved.x;
  inverse.y = -moved.y;
  return inverse;
}

double shear_of(const Matrix& m) {
  return wrap_degrees((js::atan2(m.d, m.c) - js::atan2(m.b, m.a)) * degrees_per_radian - 90);
}

void set_shear(Matrix& m, double degrees) {
  const double length = scale_y_of(m);
  const Point axis = heading_to(js::atan2(m.b, m.a) + (90 + degrees) * radians_per_degree);
  m.c = axis.x * length;
  m.d = axis.y * length;
}

void turn_axes(Matrix& m, double degrees) {
  if (degrees == 0) return;
  m = rigid(degrees, origin_of(m)) * Matrix{m.a, m.b, m.c, m.d, 0, 0};
}

[[gnu::flatten]] Matrix world_of(const Matrix& parent, const Local& local, Inherit inherit) {
  // Many bones are not turned, and a constant angle costs no call.
  const auto axis = [](double degrees, double unturned) {
    const bool is_unturned = std::bit_cast<std::uint64_t>(degrees) == std::bit_cast<std::uint64_t>(unturned);
    return is_unturned ? heading_to(unturned * radians_per_degree) : heading_to(degrees * radians_per_degree);
  };
  const Point x_axis = axis(local[ch_rotation] + local[ch_shear_x], 0);
  const Point y_axis = axis(local[ch_rotation] + 90 + local[ch_shear_y], 90);
  Matrix own{x_axis.x, x_axis.y, y_axis.x, y_axis.y, local[ch_x], local[ch_y]};
  scale_axes(own, local[ch_scale_x], local[ch_scale_y]);
  if (inherit == Inherit::normal) return parent * own;

  const Point origin = parent.apply(origin_of(own));
  if (inherit == Inherit::no_rotation) {
    scale_axes(own, scale_x_of(parent), scale_y_of(parent));
  } else if (inherit == Inherit::no_scale) {
    const double x_scale = or_one(scale_x_of(parent));
    const double y_scale = or_one(scale_y_of(parent));
    own = Matrix{parent.a / x_scale, parent.b / x_scale, parent.c / y_scale, parent.d / y_scale, 0, 0} * own;
  }
  return {own.a, own.b, own.c, own.d, origin.x, origin.y};
}

void fit_local(Local& local, const Matrix& parent, const Matrix& world, Inherit inherit) {
  const Matrix own = inverse_of(parent) * world;
  local[ch_x] = own.x;
  local[ch_y] = own.y;
  if (inherit != Inherit::normal) return;
  // A reflection comes out as half a turn of shear, never as a negative scale.
  const double rotation = rotation_of(own) - local[ch_shear_x];
  local[ch_rotation] = wrap_degrees(rotation);
  local[ch_scale_x] = scale_x_of(own);
  local[ch_scale_y] = scale_y_of(own);
  local[ch_shear_y] = wrap_degrees(js::atan2(own.d, own.c) * degrees_per_radian - 90 - rotation);
}

bool polygon_contains(std::span<const double> polygon, Point point) {
  const std::size_t count = polygon.size() / 2;
  std::size_t crossings = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Point start = point_at(polygon, i);
    const Point end = point_at(polygon, (i + count - 1) % count);
    if ((start.y > point.y) == (end.y > point.y)) continue;
    if (point.x < (end.x - start.x) * (point.y - start.y) / (end.y - start.y) + start.x) ++crossings;
  }
  return crossings % 2 == 1;
}

}  // namespace rigproof::openbone
