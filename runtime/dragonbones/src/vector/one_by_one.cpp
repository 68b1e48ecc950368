#include "vector/one_by_one.h"

namespace rigproof::dragonbones::vector::one_by_one {

void place_bones(std::span<const Placement> bones, const double* sines, const double* cosines) {
  for (const auto& [placed, parent, result, link, skewed] : bones) {
    const Point x_axis{*cosines++, *sines++};
    Matrix matrix = with_axes(*placed, x_axis, skewed ? Point{*cosines++, *sines++} : x_axis);
    Point position{placed->x, placed->y};
    if (link >= Link::axes) matrix = compose(*parent, matrix);
    if (link == Link::whole) position = {matrix.x, matrix.y};
    if (link == Link::position) position = parent->apply(position);
    placed->x = matrix.x = position.x;
    placed->y = matrix.y = position.y;
    *result = matrix;
  }
}

void multiply(std::span<const Product> products) {
  for (const auto& [wanted, outer, inner, result] : products) {
    if (*wanted) *result = compose(*outer, *inner);
  }
}

void place_quads(std::span<const Quad> quads) {
  for (const auto& [corners, matrix, to_root, placed] : quads) {
    for (std::size_t i = 0; i < 4; ++i) {
      const Point point = to_root ? to_root->apply(matrix->apply(corners[i])) : matrix->apply(corners[i]);
      placed[i * 2] = point.x;
      placed[i * 2 + 1] = point.y;
    }
  }
}

}  // namespace rigproof::dragonbones::vector::one_by_one
