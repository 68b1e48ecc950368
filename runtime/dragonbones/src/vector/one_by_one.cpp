#include "vector/one_by_one.h"

namespace rigproof::dragonbones::vector::one_by_one {

void place_bone(const Placement& placement, Point x_axis, Point y_axis) {
  const auto& [bone, parent, link, skewed] = placement;
  Matrix matrix = with_axes(bone->placed(), x_axis, y_axis);
  Point position{matrix.x, matrix.y};
  if (link >= Link::axes) matrix = compose(*parent, matrix);
  if (link == Link::whole) position = {matrix.x, matrix.y};
  if (link == Link::position) position = parent->apply(position);
  bone->matrix = {matrix.a, matrix.b, matrix.c, matrix.d, position.x, position.y};
}

void skin(const model::Geometry& geometry, const play::BoneState* bones, const double* offsets,
          double* placed) {
  std::size_t at = 0;
  for (const std::size_t end : geometry.weight_ends) {
    Point sum;
    for (; at < end; ++at) {
      const model::Weight& weight = geometry.weights[at];
      const Point own = offsets ? Point{weight.x + offsets[at * 2], weight.y + offsets[at * 2 + 1]}
                                : Point{weight.x, weight.y};
      const Point point = bones[weight.bone].matrix.apply(own);
      sum = {sum.x + point.x * weight.share, sum.y + point.y * weight.share};
    }
    *placed++ = sum.x;
    *placed++ = sum.y;
  }
}

void move(const Matrix& matrix, std::span<double> points) {
  for (std::size_t i = 0; i < points.size(); i += 2) {
    const Point point = matrix.apply({points[i], points[i + 1]});
    points[i] = point.x;
    points[i + 1] = point.y;
  }
}

std::size_t place_quads(std::span<const Piece> pieces, double* placed) {
  std::size_t count = 0;
  for (const Piece& piece : pieces) {
    if (piece.corners == nullptr || piece.hosting != pieces.front().hosting) break;
    const Matrix matrix = piece.matrix.product();
    for (const Point corner : std::span(piece.corners, 4)) {
      const Point point = matrix.apply(corner);
      *placed++ = point.x;
      *placed++ = point.y;
    }
    ++count;
  }
  return count;
}

}  // namespace rigproof::dragonbones::vector::one_by_one
