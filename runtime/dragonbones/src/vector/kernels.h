#pragma once

#include <cstddef>
#include <span>

#include "model.h"

// The loops that use vector instructions. Every version of each rounds alike, so results do not depend on the
// processor: none fuses a multiplication with an addition, or changes the order of a sum.
namespace rigproof::dragonbones::vector {

/// The most doubles that a kernel takes at once.
inline constexpr std::size_t lanes = 4;

/// `count`, rounded up to whole vectors.
constexpr std::size_t padded(std::size_t count) {
  return (count + lanes - 1) / lanes * lanes;
}

/// A surface's own space has its grid from -200 to 200.
inline constexpr double grid_edge = 200;

/// x, y pairs as a file stores them, and what a deform adds to each number.
struct DeformedPoints {
  const float* setup;
  /// Null for no deform.
  const double* offsets;
  std::size_t count;
};

/// What of a bone's own matrix goes through its parent's.
enum class Link : std::uint8_t { none, position, axes, whole };

/// Makes `*matrix` from `*placed`, whose position then becomes that of the matrix.
struct Placement {
  Transform* placed;
  const Matrix* parent;
  Matrix* matrix;
  Link link;
  /// Its y axis has an angle of its own.
  bool skewed;
};

/// `*result = compose(*outer, *inner)`, if `*wanted`.
struct Product {
  const bool* wanted;
  const Matrix* outer;
  const Matrix* inner;
  Matrix* result;
};

/// An image's corners go through a matrix, then through `to_root` unless that is null, into eight numbers.
struct Quad {
  const Point* corners;
  const Matrix* matrix;
  const Matrix* to_root;
  double* placed;
};

struct Kernels {
  // These three read and write `padded(count)` numbers. Their results have the bits of V8's, on x86-64.
  void (*sines_and_cosines)(const double* angles, std::size_t count, double* sines, double* cosines);
  void (*arc_tangents)(const double* slopes, std::size_t count, double* angles);
  /// As atan2.
  void (*directions)(const double* ys, const double* xs, std::size_t count, double* angles);

  /// Weighs the numbers that lie `progress` of the way from `from` to `to`, and stores them in `result` or,
  /// with `add`, adds them to it.
  void (*blend)(const float* from, const float* to, double progress, double weight, bool add,
                std::size_t count, double* result);

  /// In order, so a parent may be among them. Each takes the sine and cosine of one angle, or of two.
  void (*place_bones)(std::span<const Placement> bones, const double* sines, const double* cosines);
  void (*multiply)(std::span<const Product> products);
  void (*place_quads)(std::span<const Quad> quads);

  // The others write x, y pairs to `placed`.
  void (*transform)(const Matrix& matrix, const DeformedPoints& points, double* placed);
  /// `offsets` is null, or has a pair for each weight.
  void (*skin)(const model::Geometry& geometry, const Matrix* bones, const double* offsets, double* placed);
  /// Takes points to where a surface's `grid`, of x, y pairs, has moved them. A point outside the grid gets
  /// NaN. Says whether every result is finite.
  bool (*bend)(const model::Surface& surface, const double* grid, const DeformedPoints& points,
               double* placed);
};

/// The quickest set that this processor can run.
const Kernels& kernels();

}  // namespace rigproof::dragonbones::vector
