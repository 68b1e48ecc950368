#include "transform.h"

#include "vector/batches.h"

namespace rigproof::dragonbones {

Matrix to_matrix(const Transform& transform) {
  vector::UnitVectors<2> axes;
  axes.add_axes(transform);
  axes.compute(vector::kernels());
  return axes.take_matrix(transform);
}

Transform decompose(const Matrix& matrix, const Transform& like) {
  vector::Decompositions<1> parts;
  parts.add(matrix);
  parts.compute(vector::kernels());
  return parts.take(matrix, like);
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
