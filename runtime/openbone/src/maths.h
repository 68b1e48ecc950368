#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "rigproof/math.h"
#include "rigproof/support/js_math.h"
#include "rigproof/support/pair.h"

// The specification's matrices are by rows, so its `b` is Matrix::c and its `c` is Matrix::b.
namespace rigproof::openbone {

inline constexpr double radians_per_degree = pi / 180;
inline constexpr double degrees_per_radian = 180 / pi;
/// The largest magnitude that a document, a game or a script may give.
inline constexpr double max_magnitude = 1e9;

enum class Inherit : std::uint8_t { normal, only_translation, no_rotation, no_scale };

/// The first six are also the order in which a transform constraint writes.
enum Channel : std::uint8_t { ch_rotation, ch_x, ch_y, ch_scale_x, ch_scale_y, ch_shear_y, ch_shear_x };
inline constexpr std::size_t channel_count = 7;

/// A bone's pose in its parent's space. Angles are in degrees.
struct Local {
  std::array<double, channel_count> values{0, 0, 0, 1, 1, 0, 0};
  Inherit inherit = Inherit::normal;

  double& operator[](std::size_t channel) { return values[channel]; }
  double operator[](std::size_t channel) const { return values[channel]; }
};

inline double mix(double from, double to, double share) {
  return from + (to - from) * share;
}
inline Point mix(Point from, Point to, double share) {
  return {mix(from.x, to.x, share), mix(from.y, to.y, share)};
}
inline Color mix(const Color& from, const Color& to, double share) {
  return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
          mix(from.a, to.a, share)};
}
inline Color tinted(const Color& color, const Color& tint) {
  return {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a};
}

inline double or_one(double value) {
  return value == 0 ? 1 : value;
}
inline double clamp_unit(double value) {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}
/// From 0 up to `period`, for a value of either sign.
inline double cycled(double value, double period) {
  // Within two periods, a subtraction is as exact as fmod, and much quicker.
  const auto rest = [period](double whole) {
    if (std::abs(whole) < period) return whole;
    return whole >= period && whole < 2 * period ? whole - period : std::fmod(whole, period);
  };
  return rest(rest(value) + period);
}
/// Rounds down, but forgives a sum of steps that fell just short of a whole number.
inline double whole_steps(double value) {
  return std::floor(value + 1e-6);
}
/// The format keeps vertices and uvs in single precision, and paths and hit tests read them back.
inline double as_float32(double value) {
  return as_float32s(Pair{value, value})[0];
}
inline void store_float32(Pair point, double* coordinates) {
  store(as_float32s(point), coordinates);
}
/// Into (-180, 180].
inline double wrap_degrees(double degrees) {
  if (degrees > -180 && degrees <= 180) return degrees;
  const double rest = std::fmod(degrees, 360);
  return rest > 180 ? rest - 360 : rest <= -180 ? rest + 360 : rest;
}

inline Point offset(Point from, Point to) {
  return {to.x - from.x, to.y - from.y};
}
inline double length_of(Point vector) {
  return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}
/// In radians.
inline double direction_of(Point vector) {
  return js::atan2(vector.y, vector.x);
}
/// The unit vector in that direction.
inline Point heading_to(double radians) {
  const auto [sine, cosine] = js::sin_cos(radians);
  return {cosine, sine};
}
inline Point point_at(std::span<const double> pairs, std::size_t index) {
  return {pairs[2 * index], pairs[2 * index + 1]};
}

inline Point origin_of(const Matrix& m) {
  return {m.x, m.y};
}
inline Point apply_linear(const Matrix& m, Point vector) {
  return {m.a * vector.x + m.c * vector.y, m.b * vector.x + m.d * vector.y};
}
inline double scale_x_of(const Matrix& m) {
  return length_of({m.a, m.b});
}
inline double scale_y_of(const Matrix& m) {
  return length_of({m.c, m.d});
}
inline double rotation_of(const Matrix& m) {
  return js::atan2(m.b, m.a) * degrees_per_radian;
}
inline void scale_axes(Matrix& m, double along_x, double along_y) {
  store(Pair{m.a, m.b} * along_x, &m.a);
  store(Pair{m.c, m.d} * along_y, &m.c);
}

/// Turns by `degrees` and then moves to `origin`.
inline Matrix rigid(double degrees, Point origin) {
  const Point axis = heading_to(degrees * radians_per_degree);
  return {axis.x, axis.y, -axis.y, axis.x, origin.x, origin.y};
}
/// A singular matrix is treated as having a determinant of 1e-9.
inline Matrix inverse_of(const Matrix& m) {
  const double determinant = m.determinant() == 0 ? 1e-9 : m.determinant();
  Matrix inverse{m.d / determinant, -m.b / determinant, -m.c / determinant, m.a / determinant, 0, 0};
  const Point moved = apply_linear(inverse, origin_of(m));
  inverse.x = -moved.x;
  inverse.y = -moved.y;
  return inverse;
}
/// How many degrees the axes are from perpendicular.
double shear_of(const Matrix& m);
/// Turns the y axis alone.
void set_shear(Matrix& m, double degrees);
void turn_axes(Matrix& m, double degrees);

/// The directions of a bone's axes in its parent's space. They are kept with their angles, because most bones
/// do not turn from one update to the next.
class Axes {
 public:
  /// The pose as a matrix.
  Columns follow(const Local& local) {
    const double x_degrees = local[ch_rotation] + local[ch_shear_x];
    const double y_degrees = local[ch_rotation] + 90 + local[ch_shear_y];
    if (bits_of(x_degrees) != bits_of(x_degrees_) || bits_of(y_degrees) != bits_of(y_degrees_))
      turn(x_degrees, y_degrees);
    return {x_ * local[ch_scale_x], y_ * local[ch_scale_y], Pair{local[ch_x], local[ch_y]}};
  }

 private:
  static std::uint64_t bits_of(double number) { return std::bit_cast<std::uint64_t>(number); }
  void turn(double x_degrees, double y_degrees);

  double x_degrees_ = 0;
  double y_degrees_ = 90;
  Pair x_{1, 0};
  /// The cosine of pi / 2 as rounded.
  Pair y_{0x1.1a62633145c07p-54, 1};
};

/// For a bone that does not inherit normally.
Columns partly_inherited(const Matrix& parent, const Columns& own, Inherit inherit);
inline Columns world_of(const Matrix& parent, const Columns& own, Inherit inherit) {
  return inherit == Inherit::normal ? Columns::of(parent) * own : partly_inherited(parent, own, inherit);
}
/// Makes `local` give `world` again. Only its position changes unless the bone inherits normally.
void fit_local(Local& local, const Matrix& parent, const Matrix& world, Inherit inherit);

/// By the even-odd rule.
bool polygon_contains(std::span<const double> polygon, Point point);

}  // namespace rigproof::openbone
