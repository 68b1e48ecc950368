#include <algorithm>

#include "play/stages.h"

// A surface's own space has its grid from -200 to 200. A ring of long cells reaches from each side to 1000,
// and one overall matrix serves everywhere else. Each cell is two triangles with a matrix each.
namespace rigproof::dragonbones::play {
namespace {

constexpr double grid_edge = 200;
constexpr double ring_edge = 1000;

Point operator+(Point a, Point b) {
  return {a.x + b.x, a.y + b.y};
}

Point operator-(Point a, Point b) {
  return {a.x - b.x, a.y - b.y};
}

Point operator*(double factor, Point p) {
  return {factor * p.x, factor * p.y};
}

Point midway(Point a, Point b) {
  return a + 0.5 * (b - a);
}

/// The transform that takes `corner` to `at`, and the points `size` away along x and y to `x_end` and
/// `y_end`. With `backwards`, those points lie on the negative side.
Transform fit_triangle(Point corner, Point size, Point at, Point x_end, Point y_end, bool backwards,
                       Matrix& matrix) {
  const Point x_axis = x_end - at;
  const Point y_axis = y_end - at;
  const double rotation = std::atan2(x_axis.y, x_axis.x);
  Transform fitted{.rotation = backwards ? rotation + pi : rotation,
                   .skew = std::atan2(y_axis.y, y_axis.x) - pi * 0.5 - rotation,
                   .scale_x = std::sqrt(x_axis.x * x_axis.x + x_axis.y * x_axis.y) / size.x,
                   .scale_y = std::sqrt(y_axis.x * y_axis.x + y_axis.y * y_axis.y) / size.y};
  matrix = to_matrix(fitted);
  const Point origin = at - apply_linear(matrix, corner);
  fitted.x = matrix.x = origin.x;
  fitted.y = matrix.y = origin.y;
  return fitted;
}

/// Cells are counted from the grid's top left. Those of the ring have a column or row of -1, or one too many.
class Grid {
 public:
  Grid(const model::Surface& surface, const SurfaceState& state)
      : columns_(static_cast<int>(surface.columns)),
        rows_(static_cast<int>(surface.rows)),
        step_{grid_edge * 2 / columns_, grid_edge * 2 / rows_},
        points_(state.points),
        overall_(state.ring) {}

  struct Facet {
    int column;
    int row;
    bool lower;
  };

  /// Unset where the overall matrix serves.
  [[nodiscard]] std::optional<Facet> facet_at(Point p) const {
    if (!(std::abs(p.x) <= ring_edge && std::abs(p.y) <= ring_edge)) return std::nullopt;
    const int column = band(p.x, step_.x, columns_);
    const int row = band(p.y, step_.y, rows_);
    if ((column < 0 || column == columns_) && (row < 0 || row == rows_)) return std::nullopt;
    const auto [corner, size] = extent(column, row);
    return Facet{column, row, p.y > -size.y / size.x * (p.x - corner.x - size.x) + corner.y};
  }

  /// The reference numbers the cells on the left as if the surface had as many columns as rows.
  [[nodiscard]] Index number(const Facet& facet, bool as_reference) const {
    const int inner = columns_ * rows_;
    const int cell = facet.row < 0              ? inner + facet.column
                     : facet.column == columns_ ? inner + columns_ + facet.row
                     : facet.row == rows_       ? inner + columns_ + rows_ + facet.column
                     : facet.column < 0
                         ? inner + columns_ + rows_ + (as_reference ? rows_ : columns_) + facet.row
                         : columns_ * facet.row + facet.column;
    return cell * 2 + (facet.lower ? 1 : 0);
  }

  [[nodiscard]] Matrix fit(const Facet& facet) const {
    const auto [corner, size] = extent(facet.column, facet.row);
    const Point top_right = point(facet.column + 1, facet.row);
    const Point bottom_left = point(facet.column, facet.row + 1);
    Matrix matrix;
    if (facet.lower) {
      fit_triangle(corner + size, size, point(facet.column + 1, facet.row + 1), bottom_left, top_right, true,
                   matrix);
    } else {
      fit_triangle(corner, size, point(facet.column, facet.row), top_right, bottom_left, false, matrix);
    }
    return matrix;
  }

 private:
  static int band(double at, double step, int count) {
    if (at < -grid_edge) return -1;
    return at >= grid_edge ? count : std::min(static_cast<int>((at + grid_edge) / step), count - 1);
  }

  static double line(int index, double step, int count) {
    if (index < 0 || index > count) return index < 0 ? -ring_edge : ring_edge;
    return index == count ? grid_edge : index * step - grid_edge;
  }

  /// The top left corner and the size of a cell, in the surface's own space.
  [[nodiscard]] std::pair<Point, Point> extent(int column, int row) const {
    constexpr double ring_width = ring_edge - grid_edge;
    return {{line(column, step_.x, columns_), line(row, step_.y, rows_)},
            {column < 0 || column == columns_ ? ring_width : step_.x,
             row < 0 || row == rows_ ? ring_width : step_.y}};
  }

  /// Where a crossing of grid lines now is. Those on the ring's outer edge follow the overall matrix.
  [[nodiscard]] Point point(int column, int row) const {
    if (column >= 0 && column <= columns_ && row >= 0 && row <= rows_)
      return points_[row * (columns_ + 1) + column];
    return overall_.apply({line(column, step_.x, columns_), line(row, step_.y, rows_)});
  }

  int columns_;
  int rows_;
  Point step_;
  const std::vector<Point>& points_;
  const Matrix& overall_;
};

}  // namespace

void bend_surface(Node& node, Index index) {
  const model::Bone& bone = node.armature.bones[index];
  SurfaceState& state = node.surfaces[bone.surface];
  const std::vector<float>& setup =
      node.world.model.geometries[node.armature.surfaces[bone.surface].geometry].points;
  for (SurfaceState::Facet& facet : state.facets) {
    facet.known = false;
    facet.tenant = none;
  }
  for (std::size_t i = 0; i < state.points.size(); ++i) {
    const Point own{setup[i * 2] + state.offsets[i * 2], setup[i * 2 + 1] + state.offsets[i * 2 + 1]};
    // Quirk: a surface without a parent is not flipped.
    state.points[i] = bone.parent == none ? own : matrix_at(node, bone.parent, own).apply(own);
  }
}

void fit_surface(Node& node, Index bone) {
  const Index surface = node.armature.bones[bone].surface;
  const std::vector<Point>& points = node.surfaces[surface].points;
  const Index columns = node.armature.surfaces[surface].columns;
  const Point top_right = points[columns];
  const Point bottom_left = points[points.size() - 1 - columns];
  const Point centre = midway(midway(points.front(), points.back()), midway(top_right, bottom_left));
  node.bones[bone].placed = fit_triangle({}, {grid_edge, grid_edge}, centre, midway(top_right, points.back()),
                                         midway(bottom_left, points.back()), false, node.matrices[bone]);
}

Matrix matrix_at(Node& node, Index bone, Point point) {
  const Index surface = node.armature.bones[bone].surface;
  if (surface == none) return node.matrices[bone];
  SurfaceState& state = node.surfaces[surface];
  const Grid grid(node.armature.surfaces[surface], state);
  const auto facet = grid.facet_at(point);
  if (!facet) return node.matrices[bone];

  const Index number = grid.number(*facet, false);
  Index& tenant = state.facets[grid.number(*facet, true)].tenant;
  if (tenant == none) tenant = number;
  if (tenant != number && node.world.meets(Defect::surface_cells)) return state.facets[tenant].matrix;
  SurfaceState::Facet& kept = state.facets[number];
  if (!kept.known) kept.matrix = grid.fit(*facet);
  kept.known = true;
  return kept.matrix;
}

}  // namespace rigproof::dragonbones::play
