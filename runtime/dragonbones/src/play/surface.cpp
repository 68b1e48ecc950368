#include <algorithm>
#include <cstring>

#include "play/stages.h"
#include "vector/batches.h"

// A surface's own space has its grid from -200 to 200. A ring of long cells reaches from each side to 1000,
// and one overall matrix serves everywhere else. Each cell is two triangles with a matrix each.
namespace rigproof::dragonbones::play {
namespace {

using vector::grid_edge;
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

Point point_at(const std::vector<double>& pairs, std::size_t index) {
  return {pairs[index * 2], pairs[index * 2 + 1]};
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
  vector::Directions<2> directions;
  directions.add(x_axis);
  directions.add(y_axis);
  directions.compute(vector::kernels());
  const double rotation = directions.take();
  Transform fitted{.rotation = backwards ? rotation + pi : rotation,
                   .skew = directions.take() - pi * 0.5 - rotation,
                   .scale_x = std::sqrt(x_axis.x * x_axis.x + x_axis.y * x_axis.y) / size.x,
                   .scale_y = std::sqrt(y_axis.x * y_axis.x + y_axis.y * y_axis.y) / size.y};
  matrix = to_matrix(fitted);
  const Point origin = at - apply_linear(matrix, corner);
  fitted.x = matrix.x = origin.x;
  fitted.y = matrix.y = origin.y;
  return fitted;
}

/// Unlike `==`, it tells 0 from -0, and knows a NaN again.
template <class Thing>
bool same_bits(const Thing* one, const Thing* other, std::size_t count) {
  return std::memcmp(static_cast<const void*>(one), static_cast<const void*>(other), count * sizeof(Thing)) ==
         0;
}

class Grid {
 public:
  Grid(const model::Surface& surface, const SurfaceState& state)
      : columns_(static_cast<int>(surface.columns)),
        rows_(static_cast<int>(surface.rows)),
        step_{grid_edge * 2 / columns_, grid_edge * 2 / rows_},
        points_(state.points),
        overall_(state.ring) {}

  /// Unset where the overall matrix serves.
  [[nodiscard]] std::optional<Facet> facet_at(Point p) const {
    if (!(std::abs(p.x) <= ring_edge && std::abs(p.y) <= ring_edge)) return std::nullopt;
    const int column = band(p.x, step_.x, columns_);
    const int row = band(p.y, step_.y, rows_);
    if ((column < 0 || column == columns_) && (row < 0 || row == rows_)) return std::nullopt;
    const auto [corner, size] = extent(column, row);
    const bool beside = column < 0 || column == columns_;
    const double past_cell = beside ? p.x - (corner.x + size.x) : p.x - corner.x - size.x;
    return Facet{column, row, p.y > -size.y / size.x * past_cell + corner.y};
  }

  /// Where the reference keeps the matrix of a facet below the grid or to its left: it numbers those on the
  /// left as if the surface had as many columns as rows, so two may get one place.
  [[nodiscard]] std::optional<std::size_t> contested_place(const Facet& facet) const {
    if (facet.row != rows_ && facet.column >= 0) return std::nullopt;
    const int cell = facet.column < 0 ? rows_ + facet.row : facet.column;
    if (cell >= columns_) return std::nullopt;
    return cell * 2 + (facet.lower ? 1 : 0);
  }

  [[nodiscard]] Matrix fit(const Facet& facet) const {
    const auto [corner, size] = extent(facet.column, facet.row);
    const Point top_right = corner_of(facet, 1, 0);
    const Point bottom_left = corner_of(facet, 0, 1);
    Matrix matrix;
    if (facet.lower) {
      fit_triangle(corner + size, size, corner_of(facet, 1, 1), bottom_left, top_right, true, matrix);
    } else {
      fit_triangle(corner, size, corner_of(facet, 0, 0), top_right, bottom_left, false, matrix);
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

  /// Where a corner of the facet's cell now is. `right` and `down` are 0 or 1.
  [[nodiscard]] Point corner_of(const Facet& facet, int right, int down) const {
    const int column = facet.column + right;
    const int row = facet.row + down;
    if (column >= 0 && column <= columns_ && row >= 0 && row <= rows_)
      return point_at(points_, row * (columns_ + 1) + column);

    // The ring's outer edge follows the overall matrix. To round as the reference does, a corner is reached
    // in steps from one end of its side, and opposite ends mirror each other.
    const bool beside = column < 0 || column > columns_;
    const Point step = apply_linear(overall_, beside ? Point{0, step_.y} : Point{step_.x, 0});
    const Point end = overall_.apply(beside ? Point{ring_edge, -grid_edge} : Point{grid_edge, ring_edge});
    const Point mirrored = 2 * Point{overall_.x, overall_.y} - end;
    const Point first = column < 0          ? mirrored - (rows_ - facet.row) * step
                        : column > columns_ ? end + facet.row * step
                        : row < 0           ? mirrored + facet.column * step
                                            : end - (columns_ - facet.column) * step;
    return (beside ? down : right) == 0 ? first : first + step;
  }

  int columns_;
  int rows_;
  Point step_;
  const std::vector<double>& points_;
  const Matrix& overall_;
};

}  // namespace

void place_points(Node& node, Index bone, const vector::DeformedPoints& points, double* placed) {
  const Index surface = node.armature.bones[bone].surface;
  const vector::Kernels& kernels = node.world.kernels;
  if (surface == none) return kernels.transform(node.bones[bone].matrix, points, placed);
  SurfaceState& state = node.extras.edit().surfaces[surface];
  if (kernels.bend(node.armature.surfaces[surface], state.points.data(), state.matrices, points, placed))
    return;

  // What lies outside the grid, or is not finite, needs its facet's matrix.
  for (std::size_t at = 0; at < points.count * 2; at += 2) {
    if (std::isfinite(placed[at]) && std::isfinite(placed[at + 1])) continue;
    Point own{points.setup[at], points.setup[at + 1]};
    if (points.offsets != nullptr) own = own + Point{points.offsets[at], points.offsets[at + 1]};
    const Point point = matrix_at(node, bone, own).apply(own);
    placed[at] = point.x;
    placed[at + 1] = point.y;
  }
}

bool is_still(const Node& node, Index index) {
  const model::Bone& bone = node.armature.bones[index];
  const std::vector<SurfaceState>& surfaces = node.extras->surfaces;
  const SurfaceState& state = surfaces[bone.surface];
  // Bending also decides who asks first for a contested facet.
  if (!state.first_facets.empty() || !node.armature.paths.empty() || node.world.frame_cache) return false;
  if (bone.parent != none) {
    const BoneState& parent = node.bones[bone.parent];
    const Index above = node.armature.bones[bone.parent].surface;
    if (above == none ? !same_bits(&parent.matrix, &state.bent_under, 1)
                      : parent.replaced || !surfaces[above].first_facets.empty())
      return false;
  }
  return state.bent_by.size() == state.offsets.size() &&
         same_bits(state.bent_by.data(), state.offsets.data(), state.offsets.size());
}

void bend_surface(Node& node, Index index) {
  const model::Bone& bone = node.armature.bones[index];
  SurfaceState& state = node.extras.edit().surfaces[bone.surface];
  const std::vector<float>& setup =
      node.armature.model->geometries[node.armature.surfaces[bone.surface].geometry].points;
  state.bent_by = state.offsets;
  state.matrices.forget();
  std::fill(state.first_facets.begin(), state.first_facets.end(), std::nullopt);
  if (bone.parent != none) {
    state.bent_under = node.bones[bone.parent].matrix;
    return place_points(node, bone.parent, {setup.data(), state.offsets.data(), state.points.size() / 2},
                        state.points.data());
  }
  // Quirk: a surface without a parent is not flipped.
  for (std::size_t i = 0; i < state.points.size(); ++i) state.points[i] = setup[i] + state.offsets[i];
}

void fit_surface(Node& node, Index bone) {
  const Index index = node.armature.bones[bone].surface;
  const model::Surface& surface = node.armature.surfaces[index];
  const std::vector<double>& points = node.extras.edit().surfaces[index].points;
  const std::size_t last = points.size() / 2 - 1;
  const Point top_right = point_at(points, surface.columns);
  const Point bottom_left = point_at(points, last - surface.columns);
  const Point bottom_right = point_at(points, last);
  const Point centre = midway(midway(point_at(points, 0), bottom_right), midway(top_right, bottom_left));
  const Point right = midway(top_right, bottom_right);
  const Point bottom = midway(bottom_left, bottom_right);

  Matrix matrix;
  const Transform placed = fit_triangle({}, {grid_edge, grid_edge}, centre, right, bottom, false, matrix);
  node.bones[bone].set_matrix(matrix, placed);
}

Matrix matrix_at(Node& node, Index bone, Point point) {
  const Index surface = node.armature.bones[bone].surface;
  if (surface == none) return node.bones[bone].matrix;
  SurfaceState& state = node.extras.edit().surfaces[surface];
  const Grid grid(node.armature.surfaces[surface], state);
  const auto facet = grid.facet_at(point);
  if (!facet) return node.bones[bone].matrix;

  if (const auto place = grid.contested_place(*facet); place && !state.first_facets.empty()) {
    std::optional<Facet>& first_facet = state.first_facets[*place];
    if (!first_facet) first_facet = facet;
    if (first_facet != facet && node.world.meets(Defect::surface_cells)) return grid.fit(*first_facet);
  }
  return grid.fit(*facet);
}

}  // namespace rigproof::dragonbones::play
