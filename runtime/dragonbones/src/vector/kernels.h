#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "model.h"
#include "play/bone_state.h"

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

/// The matrices of the triangles of a surface's grid, as far as they have been needed since it last moved.
/// The two halves of a cell go by the places of its top left corner's x and y among the grid's numbers.
struct FacetMatrices {
  explicit FacetMatrices(std::size_t numbers) : known(numbers), matrices(numbers) {}
  void forget() { std::fill(known.begin(), known.end(), 0); }

  /// 0 or 1. A store to a single byte would make the compiler load everything anew.
  std::vector<std::uint16_t> known;
  std::vector<Matrix> matrices;
};

/// What of a bone's own matrix goes through its parent's.
enum class Link : std::uint8_t { none, position, axes, whole };

inline constexpr std::size_t most_placements = 40;

/// Makes a bone's matrix from its angles and its position.
struct Placement {
  play::BoneState* bone;
  const Matrix* parent;
  Link link;
  /// Its y axis has an angle of its own, for which the next placement is left unused.
  bool skewed;
};

/// A matrix that is worked out where it is used. Without `inner` it is `outer`.
struct Factors {
  const Matrix* outer;
  const Matrix* inner;

  [[nodiscard]] Matrix product() const { return inner ? compose(*outer, *inner) : *outer; }
};

/// Where an item of a draw list comes from.
struct Piece {
  Factors matrix;
  /// An image's four. Null for a mesh.
  const Point* corners;
  model::Index slot;
  /// Into `Drawing::hostings`, or `none` in the root.
  model::Index hosting;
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

  /// In order, so a parent may be among them. It reads `padded(count)` angles, one for each placement.
  void (*place_bones)(const Placement* bones, const double* angles, std::size_t count);
  /// Takes x, y pairs through a matrix, in place.
  void (*move)(const Matrix& matrix, std::span<double> points);

  // The others write x, y pairs to `placed`.
  /// Stops at the first mesh, or at another hosting than the first. Returns how many images it placed.
  std::size_t (*place_quads)(std::span<const Piece> pieces, double* placed);
  void (*transform)(const Matrix& matrix, const DeformedPoints& points, double* placed);
  /// `offsets` is null, or has a pair for each weight.
  void (*skin)(const model::Geometry& geometry, const play::BoneState* bones, const double* offsets,
               double* placed);
  /// Takes points to where a surface's `grid`, of x, y pairs, has moved them. A point outside the grid gets
  /// NaN. Says yes only if every result is finite.
  bool (*bend)(const model::Surface& surface, const double* grid, FacetMatrices& matrices,
               const DeformedPoints& points, double* placed);
};

/// The quickest set that this processor can run.
const Kernels& kernels();

}  // namespace rigproof::dragonbones::vector
