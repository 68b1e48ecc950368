#pragma once

#include "rigproof/math.h"
#include "trigonometry.h"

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

/// Its matrix, given the unit vectors of `rotation` and of `rotation + skew`.
inline Matrix with_axes(const Transform& t, Point x, Point y) {
  return {x.x * t.scale_x, x.y * t.scale_x, -y.y * t.scale_y, y.x * t.scale_y, t.x, t.y};
}

Matrix to_matrix(const Transform& transform);

/// As `compose`, but a matrix that neither turns nor shears adds no cross terms. The reference works so, and
/// that decides which numbers a NaN reaches.
Matrix compose_sparsely(const Matrix& outer, const Matrix& inner);

/// As `outer * inner`.
inline Matrix compose(const Matrix& outer, const Matrix& inner) {
  // Adding 0 makes -0 into 0, as the reference's sums do.
  const Matrix m{
      inner.a * outer.a + inner.b * outer.c + 0.0,     inner.a * outer.b + inner.b * outer.d + 0.0,
      inner.c * outer.a + inner.d * outer.c + 0.0,     inner.c * outer.b + inner.d * outer.d + 0.0,
      inner.x * outer.a + outer.x + inner.y * outer.c, inner.y * outer.d + outer.y + inner.x * outer.b};
  const double sum = (m.a + m.c + m.x) + (m.b + m.d + m.y);
  return std::isnan(sum) ? compose_sparsely(outer, inner) : m;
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
