#include "transform.h"

namespace rigproof::dragonbones {
namespace {

struct Axis {
  double angle;
  double scale;
};

Axis to_polar(double along, double across, double scale_before) {
  const double angle = std::atan(across / along);
  const double scale = std::abs(angle) < pi / 4 ? along / std::cos(angle) : across / std::sin(angle);
  return scale_before >= 0 && scale < 0 ? Axis{angle - pi, -scale} : Axis{angle, scale};
}

}  // namespace

Transform decompose(const Matrix& matrix, const Transform& like) {
  const Axis x = to_polar(matrix.a, matrix.b, like.scale_x);
  const Axis y = to_polar(matrix.d, -matrix.c, like.scale_y);
  return {matrix.x, matrix.y, x.angle, y.angle - x.angle, x.scale, y.scale};
}

Matrix inverse(const Matrix& matrix) {
  if (matrix.b == 0 && matrix.c == 0) {
    if (matrix.a == 0 || matrix.d == 0) return {0, 0, 0, matrix.d, 0, 0};
    const double a = 1 / matrix.a;
    const double d = 1 / matrix.d;
    return {a, 0, 0, d, -a * matrix.x, -d * matrix.y};
  }
  if (matrix.determinant() == 0) return {};
  const double scale = 1 / matrix.determinant();
  Matrix result{matrix.d * scale, -matrix.b * scale, -matrix.c * scale, matrix.a * scale};
  const Point shift = apply_linear(result, {matrix.x, matrix.y});
  result.x = -shift.x;
  result.y = -shift.y;
  return result;
}

}  // namespace rigproof::dragonbones
