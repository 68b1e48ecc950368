#pragma once

#include <cmath>

#include "rigproof/math.h"

// The arithmetic of poses. Sums keep the reference's order of terms, so that both round alike.
namespace rigproof::dragonbones {

inline constexpr double radians_per_degree = pi / 180;

/// Angles are in radians. The y axis is turned by `rotation + skew`.
struct Transform {
  double x = 0;
  double y = 0;
  double rotation = 0;
  double skew = 0;
  double scale_x = 1;
  double scale_y = 1;
};

/// The same angle, from -pi (excluded) to pi.
inline double wrap_angle(double angle) {
  const double turned = std::fmod(angle + pi, 2 * pi);
  return turned + (turned > 0 ? -pi : pi);
}

inline Matrix to_matrix(const Transform& t) {
  const double cosine = t.rotation == 0 ? 1 : std::cos(t.rotation);
  const double sine = t.rotation == 0 ? 0 : std::sin(t.rotation);
  const double c = t.skew == 0 ? -sine : -std::sin(t.skew + t.rotation);
  const double d = t.skew == 0 ? cosine : std::cos(t.skew + t.rotation);
  return {cosine * t.scale_x, sine * t.scale_x, c * t.scale_y, d * t.scale_y, t.x, t.y};
}

/// As `outer * inner`.
inline Matrix compose(const Matrix& outer, const Matrix& inner) {
  return {inner.a * outer.a + inner.b * outer.c,           inner.b * outer.d + inner.a * outer.b,
          inner.c * outer.a + inner.d * outer.c,           inner.d * outer.d + inner.c * outer.b,
          inner.x * outer.a + outer.x + inner.y * outer.c, inner.y * outer.d + outer.y + inner.x * outer.b};
}

/// Where the matrix takes a direction.
inline Point apply_linear(const Matrix& m, Point p) {
  return {m.a * p.x + m.c * p.y, m.b * p.x + m.d * p.y};
}

/// A transform with this matrix. A scale comes out negative only if it is so in `like`.
Transform decompose(const Matrix& matrix, const Transform& like);

/// A singular matrix gets a finite stand-in, the same as in the reference.
Matrix inverse(const Matrix& matrix);

}  // namespace rigproof::dragonbones
