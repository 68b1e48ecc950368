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

Matrix to_matrix(const Transform& transform);

/// As `outer * inner`, but a matrix that neither turns nor shears adds no cross terms. That decides which
/// numbers a NaN reaches, and the sign of a 0.
inline Matrix compose(const Matrix& outer, const Matrix& inner) {
  Matrix m{inner.a * outer.a,          0, 0, inner.d * outer.d, inner.x * outer.a + outer.x,
           inner.y * outer.d + outer.y};
  if (inner.b != 0 || inner.c != 0) {
    m.a += inner.b * outer.c;
    m.b += inner.b * outer.d;
    m.c += inner.c * outer.a;
    m.d += inner.c * outer.b;
  }
  if (outer.b != 0 || outer.c != 0) {
    m.b += inner.a * outer.b;
    m.c += inner.d * outer.c;
    m.x += inner.y * outer.c;
    m.y += inner.x * outer.b;
  }
  return m;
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
