#include "transform.h"

#include "vector/batches.h"

namespace rigproof::dragonbones {

Matrix to_matrix(const Transform& transform) {
  vector::UnitVectors<2> axes;
  axes.add_axes(transform.rotation, transform.skew);
  axes.compute(vector::kernels());
  const Point x = axes.take();
  return with_axes(transform, x, transform.skew != 0 ? axes.take() : x);
}

Matrix compose_sparsely(const Matrix& outer, const Matrix& inner) {
  const bool inner_turns = inner.b != 0 || inner.c != 0;
  const bool outer_turns = outer.b != 0 || outer.c != 0;
  const auto of_inner = [&](double term) { return inner_turns ? term : 0; };
  const auto of_outer = [&](double term) { return outer_turns ? term : 0; };
  return {inner.a * outer.a + of_inner(inner.b * outer.c),
          of_inner(inner.b * outer.d) + of_outer(inner.a * outer.b),
          of_inner(inner.c * outer.a) + of_outer(inner.d * outer.c),
          inner.d * outer.d + of_inner(inner.c * outer.b),
          inner.x * outer.a + outer.x + of_outer(inner.y * outer.c),
          inner.y * outer.d + outer.y + of_outer(inner.x * outer.b)};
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
