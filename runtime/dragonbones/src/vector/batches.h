#pragma once

#include <algorithm>
#include <array>

#include "vector/kernels.h"

// Queues for the trigonometric kernels: add up to `room` questions, compute, and take the answers in the same
// order. The arrays are left unset on purpose: clearing them would cost more than using them.
namespace rigproof::dragonbones::vector {

template <std::size_t room>
using Column = std::array<double, room + lanes>;

/// What a kernel reads past the last question must be harmless.
inline void pad(double* end) {
  std::fill_n(end, lanes, 0.0);
}

/// Cosines and sines.
template <std::size_t room>
class UnitVectors {
 public:
  void add(double angle) { angles_[added_++] = angle; }

  /// Both axes of a transform, which share an angle unless it is skewed.
  void add_axes(double rotation, double skew) {
    // Adding 0 makes -0 into 0.
    add(rotation + 0.0);
    if (skew != 0) add(skew + rotation);
  }

  void compute(const Kernels& kernels) {
    pad(angles_.data() + added_);
    if (added_ > 0) kernels.sines_and_cosines(angles_.data(), added_, sines_.data(), cosines_.data());
    added_ = taken_ = 0;
  }

  Point take() {
    ++taken_;
    return {cosines_[taken_ - 1], sines_[taken_ - 1]};
  }

 private:
  Column<room> angles_;
  Column<room> sines_;
  Column<room> cosines_;
  std::size_t added_ = 0;
  std::size_t taken_ = 0;
};

/// As atan2.
template <std::size_t room>
class Directions {
 public:
  void add(Point vector) {
    xs_[added_] = vector.x;
    ys_[added_++] = vector.y;
  }

  void compute(const Kernels& kernels) {
    pad(xs_.data() + added_);
    pad(ys_.data() + added_);
    if (added_ > 0) kernels.directions(ys_.data(), xs_.data(), added_, angles_.data());
    added_ = taken_ = 0;
  }

  double take() { return angles_[taken_++]; }

 private:
  Column<room> xs_;
  Column<room> ys_;
  Column<room> angles_;
  std::size_t added_ = 0;
  std::size_t taken_ = 0;
};

/// Matrices taken apart into transforms.
template <std::size_t room>
class Decompositions {
 public:
  void add(const Matrix& matrix) {
    slopes_[added_++] = matrix.b / matrix.a;
    slopes_[added_++] = -matrix.c / matrix.d;
  }

  void compute(const Kernels& kernels) {
    pad(slopes_.data() + added_);
    kernels.arc_tangents(slopes_.data(), added_, angles_.data());
    kernels.sines_and_cosines(angles_.data(), added_, sines_.data(), cosines_.data());
    added_ = taken_ = 0;
  }

  /// A scale comes out negative only if it is so in `like`.
  Transform take(const Matrix& matrix, const Transform& like) {
    const Axis x = take_axis(matrix.a, matrix.b, like.scale_x);
    const Axis y = take_axis(matrix.d, -matrix.c, like.scale_y);
    return {matrix.x, matrix.y, x.angle, y.angle - x.angle, x.scale, y.scale};
  }

 private:
  struct Axis {
    double angle;
    double scale;
  };

  Axis take_axis(double along, double across, double scale_before) {
    const std::size_t at = taken_++;
    const double angle = angles_[at];
    const double scale = std::abs(angle) < pi / 4 ? along / cosines_[at] : across / sines_[at];
    return scale_before >= 0 && scale < 0 ? Axis{angle - pi, -scale} : Axis{angle, scale};
  }

  Column<room * 2> slopes_;
  Column<room * 2> angles_;
  Column<room * 2> sines_;
  Column<room * 2> cosines_;
  std::size_t added_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace rigproof::dragonbones::vector
