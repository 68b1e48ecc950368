#include "maths.h"

namespace rigproof::openbone {

double shear_of(const Matrix& m) {
  return wrap_degrees((js::atan2(m.d, m.c) - js::atan2(m.b, m.a)) * degrees_per_radian - 90);
}

void set_shear(Matrix& m, double degrees) {
  const double length = scale_y_of(m);
  const Point axis = heading_to(js::atan2(m.b, m.a) + (90 + degrees) * radians_per_degree);
  m.c = axis.x * length;
  m.d = axis.y * length;
}

[[gnu::flatten]] void turn_axes(Matrix& m, double degrees) {
  if (degrees == 0) return;
  (Columns::of(rigid(degrees, origin_of(m))) * Columns{Pair{m.a, m.b}, Pair{m.c, m.d}, Pair{0, 0}})
      .store_in(m);
}

[[gnu::flatten]] void Axes::turn(double x_degrees, double y_degrees) {
  x_degrees_ = x_degrees;
  y_degrees_ = y_degrees;
  x_ = pair_of(heading_to(x_degrees * radians_per_degree));
  y_ = pair_of(heading_to(y_degrees * radians_per_degree));
}

Columns partly_inherited(const Matrix& parent, const Columns& own, Inherit inherit) {
  const Columns outer = Columns::of(parent);
  const Pair origin = outer.apply(own.origin);
  if (inherit == Inherit::only_translation) return {own.x_axis, own.y_axis, origin};
  if (inherit == Inherit::no_rotation)
    return {own.x_axis * scale_x_of(parent), own.y_axis * scale_y_of(parent), origin};
  const double x_scale = or_one(scale_x_of(parent));
  const double y_scale = or_one(scale_y_of(parent));
  const Columns unscaled =
      Columns::of({parent.a / x_scale, parent.b / x_scale, parent.c / y_scale, parent.d / y_scale});
  return {unscaled.apply_linear(own.x_axis), unscaled.apply_linear(own.y_axis), origin};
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
