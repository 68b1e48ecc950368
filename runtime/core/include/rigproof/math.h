#pragma once

namespace rigproof {

inline constexpr double pi = 3.141592653589793;

struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

/// An affine transform: (u, v) maps to (a*u + c*v + x, b*u + d*v + y).
struct Matrix {
  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double x = 0;
  double y = 0;

  [[nodiscard]] constexpr Point apply(Point p) const {
    return {a * p.x + c * p.y + x, b * p.x + d * p.y + y};
  }
  [[nodiscard]] constexpr double determinant() const { return a * d - b * c; }

  friend bool operator==(const Matrix&, const Matrix&) = default;
};

/// The transform that applies `inner` first and then `outer`.
constexpr Matrix operator*(const Matrix& outer, const Matrix& inner) {
  return {outer.a * inner.a + outer.c * inner.b,           outer.b * inner.a + outer.d * inner.b,
          outer.a * inner.c + outer.c * inner.d,           outer.b * inner.c + outer.d * inner.d,
          outer.a * inner.x + outer.c * inner.y + outer.x, outer.b * inner.x + outer.d * inner.y + outer.y};
}

/// Not premultiplied. As a multiplier, 1 leaves a channel as it is.
struct Color {
  double r = 1;
  double g = 1;
  double b = 1;
  double a = 1;

  friend bool operator==(const Color&, const Color&) = default;
};

}  // namespace rigproof
