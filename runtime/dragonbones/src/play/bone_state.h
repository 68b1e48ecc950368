#pragma once

#include <cstdint>

#include "transform.h"

namespace rigproof::dragonbones::play {

/// A transform without its position.
struct Angles {
  double rotation = 0;
  double skew = 0;
  double scale_x = 1;
  double scale_y = 1;
};

/// What is known of a bone's matrix even before it has been worked out.
enum class Shape : std::uint8_t {
  /// It is that of the bone's angles, and mirrors nothing. So it passes on nothing but its
  /// rotation to a child that does not inherit scale.
  upright,
  /// It is that of the bone's angles.
  own,
  /// It goes through its parent's, so its angles are known only once that is done.
  composed,
};

/// The reference recomputes a bone only when told that it changed, and is not always told. That shows in its
/// output, so the flags are part of the behaviour and not only a saving.
struct BoneState {
  /// While the bone is `queued`, it holds only the position, before the parent's matrix applies.
  Matrix matrix;
  /// The matrix taken apart, unless `angles_stale`.
  Angles angles;
  /// What the animations add to the setup pose.
  Transform pose;
  bool stale = true;
  /// A constraint has already placed it.
  bool constrained = false;
  /// Whether the reference recomputed it in the latest frame, and so what hangs from it.
  bool moved = false;
  /// As `moved` and `stale`, but only where the result can differ from the one before.
  bool replaced = false;
  bool reposed = true;
  /// It stands in a Placer's queue.
  bool queued = false;
  Shape shape = Shape::own;
  bool angles_stale = false;

  [[nodiscard]] Transform placed() const {
    return {matrix.x, matrix.y, angles.rotation, angles.skew, angles.scale_x, angles.scale_y};
  }
  void set_placed(const Transform& placed) {
    matrix.x = placed.x;
    matrix.y = placed.y;
    angles = {placed.rotation, placed.skew, placed.scale_x, placed.scale_y};
  }
  /// For a matrix that no Placer has made.
  void set_matrix(const Matrix& made, const Transform& like) {
    set_placed(like);
    matrix = made;
    shape = Shape::own;
  }
};

}  // namespace rigproof::dragonbones::play
