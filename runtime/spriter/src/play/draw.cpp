#include <cmath>

#include "play/state.h"
#include "rigproof/support/js_math.h"

namespace rigproof::spriter {
namespace {

constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};

Matrix matrix_with(const Pose& pose, double sine, double cosine) {
  return {cosine * pose.scale_x,
          sine * pose.scale_x,
          -sine * pose.scale_y,
          cosine * pose.scale_y,
          pose.x,
          pose.y};
}

std::array<double, 8> corners_of(const Rectangle& part, Point size, Point pivot, const Matrix& world) {
  const double left = (part.left - pivot.x) * size.x;
  const double right = (part.right - pivot.x) * size.x;
  const double top = (part.top - pivot.y) * size.y;
  const double bottom = (part.bottom - pivot.y) * size.y;
  const std::array<Point, 4> at{world.apply({left, top}), world.apply({right, top}),
                                world.apply({right, bottom}), world.apply({left, bottom})};
  return {at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y, at[3].x, at[3].y};
}

/// What Phaser makes of the NaN that the defect `zero_span` gives it: x becomes 0, and y becomes x.
Point without_nan(Point pair) {
  const double x = std::isnan(pair.x) ? 0 : pair.x;
  return {x, std::isnan(pair.y) ? x : pair.y};
}

Matrix matrix_without_nan(const Part& part) {
  const Point position = without_nan({part.world.x, part.world.y});
  const Point scale = without_nan({part.world.scale_x, part.world.scale_y});
  const bool turned = !std::isnan(part.world.angle);
  return matrix_with({position.x, position.y, 0, scale.x, scale.y}, turned ? part.sine : 0,
                     turned ? part.cosine : 1);
}

Matrix world_of(const State& state, const Part& part) {
  return state.placement_matrix * matrix_with(part.world, part.sine, part.cosine);
}

void add_sprite(State& state, const Part& part) {
  const File& file = state.project->files[part.sample.file];
  const bool drops_nan = state.defects.zero_span;
  const Matrix world = drops_nan ? state.placement_matrix * matrix_without_nan(part) : world_of(state, part);
  const Point pivot = drops_nan ? without_nan(part.sample.pivot) : part.sample.pivot;
  const Point size = file.lacks_size && !state.choices.fills_zero_size ? Point{} : file.size;
  const Sprite& sprite = state.sprites.emplace_back(Sprite{file.name, corners_of({}, size, pivot, world)});
  const auto& vertices =
      file.in_atlas ? state.quads.emplace_back(corners_of(file.kept, size, pivot, world)) : sprite.corners;
  DrawItem& item = state.draw_list.emplace_back();
  item.name = part.name;
  item.texture = file.texture;
  item.vertices = vertices;
  item.uvs = file.uvs;
  item.indices = quad_indices;
  item.color.a = part.world.alpha;
  item.u_in_pixels = item.v_in_pixels = file.uvs_in_pixels;
}

}  // namespace

Matrix matrix_of(const Placement& placement) {
  const auto [sine, cosine] = js::sin_cos(placement.angle * (pi / 180));
  const Pose pose{placement.position.x, placement.position.y, 0, placement.scale.x, placement.scale.y};
  return matrix_with(pose, sine, cosine);
}

[[gnu::flatten]] void build_draw_list(State& state) {
  state.bones.clear();
  state.draw_list.clear();
  state.sprites.clear();
  state.quads.clear();
  state.boxes.clear();
  state.points.clear();
  // The draw list points into these two, so they must not grow while it is built.
  state.sprites.reserve(state.parts.size());
  state.quads.reserve(state.parts.size());
  for (const Part& part : state.parts) {
    if (part.kind == Kind::bone) {
      state.bones.push_back({part.name, world_of(state, part), part.nested});
    } else if (part.kind == Kind::sprite && part.sample.file != none) {
      add_sprite(state, part);
    } else if (part.kind == Kind::box) {
      state.boxes.push_back(
          {part.name, world_of(state, part), part.sample.pivot, part.sample.timeline->box_size});
    } else if (part.kind == Kind::point) {
      state.points.push_back({part.name, world_of(state, part)});
    }
  }
}

}  // namespace rigproof::spriter
