#include <cmath>

#include "play/state.h"
#include "rigproof/support/avx2.h"
#include "rigproof/support/js_math.h"
#include "rigproof/support/scratch.h"

namespace rigproof::spriter {
namespace {

constexpr std::size_t usual_joints = 64;
constexpr std::size_t usual_images = 96;

/// What one frame has worked out so far.
struct Posed {
  World* worlds;
  const Scaled* images;
  /// These three hold those of the joints, and then those of the images.
  const double* radians;
  const double* sines;
  const double* cosines;
};

/// Turns an offset with its parent, and moves it there.
Pair position_under(const Columns& parent, const Point& offset) {
  return parent.x_axis * offset.x + parent.y_axis * offset.y + parent.origin;
}

/// What lies on its parent's origin stays there even if the angle is not a number.
Pair careful_position_under(const Columns& parent, const Point& offset) {
  const Pair position = position_under(parent, offset);
  if (std::isnan(position[0]) && offset == Point{}) [[unlikely]]
    return parent.origin;
  return position;
}

/// The placement times the matrix of such a pose.
Columns placed(const Columns& placement, Pair position, double sine, double cosine, const Point& scale) {
  const Pair sines{sine, sine};
  const Pair cosines{cosine, cosine};
  return {placement.x_axis * (cosines * scale.x) + placement.y_axis * (sines * scale.x),
          placement.y_axis * (cosines * scale.y) - placement.x_axis * (sines * scale.y),
          placement.apply(position)};
}

void store_corners(const QuadBounds& bounds, const Columns& world, std::array<double, 8>& corners) {
  const Pair left = world.x_axis * bounds.least.x;
  const Pair right = world.x_axis * bounds.most.x;
  const Pair top = world.y_axis * bounds.least.y;
  const Pair bottom = world.y_axis * bounds.most.y;
  store(left + top + world.origin, corners.data());
  store(right + top + world.origin, corners.data() + 2);
  store(right + bottom + world.origin, corners.data() + 4);
  store(left + bottom + world.origin, corners.data() + 6);
}

void draw_joints(const State& state, const Posed posed) {
  const Columns placement = Columns::of(state.placement_matrix);
  std::size_t i = 0;
  World* world = posed.worlds;
  for (const Joint& joint : state.joints) {
    ++world;
    const double sine = posed.sines[i];
    const double cosine = posed.cosines[i++];
    const Pair position = careful_position_under(posed.worlds[world->parent].frame, world->scaled.offset);
    const Columns matrix = placed(placement, position, sine, cosine, world->scaled.scale);
    world->frame = {Pair{cosine, sine}, Pair{-sine, cosine}, position};
    if (joint.matrix != nullptr) matrix.store_in(*joint.matrix);
  }
}

/// `matrix_at` gets the placement, the parent's frame, the image's scaled pose and the place of its angle.
/// Returns false if any image's corners are not finite.
template <class MatrixAt>
bool draw_images(State& state, const Posed posed, MatrixAt matrix_at) {
  const Columns placement = Columns::of(state.placement_matrix);
  std::size_t i = state.joints.size();
  const Scaled* scaled = posed.images;
  Sprite* sprite = state.sprites.data();
  Pair sum{0, 0};
  for (const Image& image : state.images) {
    const Columns matrix = matrix_at(placement, posed.worlds[image.motion.parent].frame, *scaled++, i++);
    store_corners(image.whole, matrix, sprite->corners);
    sum = sum + Pair{sprite->corners[0], sprite->corners[1]};
    ++sprite;
    if (image.trimmed != nullptr) store_corners(image.trimmed->kept, matrix, image.trimmed->vertices);
  }
  return std::isfinite(sum[0] + sum[1]);
}

bool draw_finite_images(State& state, const Posed posed) {
  // Many games place a rig in their renderer. The product would change only signs of zeros, which no corner
  // keeps.
  if (state.placement_matrix == Matrix{}) {
    return draw_images(state, posed,
                       [=](const Columns&, const Columns& parent, const Scaled& own, std::size_t i) {
                         const double sine = posed.sines[i];
                         const double cosine = posed.cosines[i];
                         return Columns{Pair{cosine, sine} * own.scale.x, Pair{-sine, cosine} * own.scale.y,
                                        position_under(parent, own.offset)};
                       });
  }
  return draw_images(state, posed,
                     [=](const Columns& placement, const Columns& parent, const Scaled& own, std::size_t i) {
                       return placed(placement, position_under(parent, own.offset), posed.sines[i],
                                     posed.cosines[i], own.scale);
                     });
}

[[gnu::cold]] void draw_any_images(State& state, const Posed posed) {
  draw_images(
      state, posed, [&](const Columns& placement, const Columns& parent, const Scaled& own, std::size_t i) {
        const Pair position = careful_position_under(parent, own.offset);
        if (!state.defects.zero_span)
          return placed(placement, position, posed.sines[i], posed.cosines[i], own.scale);
        const bool turned = !std::isnan(posed.radians[i]);
        return placed(placement, pair_of(without_nan({position[0], position[1]})),
                      turned ? posed.sines[i] : 0, turned ? posed.cosines[i] : 1, without_nan(own.scale));
      });
}

void move_box_pivots(State& state) {
  Box* box = state.boxes.data();
  for (const Joint& joint : state.joints) {
    const Part& part = state.parts[joint.motion.part];
    if (part.kind != Kind::box) continue;
    if (joint.motion.key == nullptr) box->pivot = sample_of(state, part).pivot;
    ++box;
  }
}

}  // namespace

Matrix matrix_of(const Placement& placement) {
  const auto [sine, cosine] = js::sin_cos(placement.angle * (pi / 180));
  const auto& [position, angle, scale] = placement;
  return {cosine * scale.x, sine * scale.x, -sine * scale.y, cosine * scale.y, position.x, position.y};
}

void draw_parts(State& state) {
  const std::size_t joints = state.joints.size();
  const std::size_t count = joints + state.images.size();
  const Scratch<World, usual_joints + 1> worlds(joints + 1, state.spilt_worlds);
  const Scratch<Scaled, usual_images> images(state.images.size(), state.spilt_images);
  const Scratch<double, 3 * (usual_joints + usual_images)> angles(3 * count, state.spilt_angles);
  double* const radians = angles.data();
  pose_joints(state, worlds.data(), radians);
  pose_images(state, worlds.data(), images.data(), radians + joints);
  js::sines_and_cosines(radians, count, radians + count, radians + 2 * count);
  const Posed posed{worlds.data(), images.data(), radians, radians + count, radians + 2 * count};
  bool are_finite = true;
  run_quickest_copy([&] {
    draw_joints(state, posed);
    are_finite = draw_finite_images(state, posed);
  });
  if (!are_finite) draw_any_images(state, posed);
  if (!state.boxes.empty()) move_box_pivots(state);
}

}  // namespace rigproof::spriter
