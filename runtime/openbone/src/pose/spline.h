#pragma once

#include <array>
#include <span>
#include <vector>

#include "rigproof/math.h"

namespace rigproof::openbone {

/// A chain of cubic curves, measured so that a distance along it gives a point.
class MeasuredSpline {
 public:
  struct Spot {
    Point at;
    /// The place on the spline whose tangent it has.
    std::size_t curve;
    double t;
  };

  /// `knots` has three points for each: the handle before, the knot and the handle after. A path that has not
  /// moved since the last call is not measured again.
  void measure(std::span<const double> knots, bool closed);

  [[nodiscard]] double length() const { return lengths_.back(); }
  /// Needs a length above 0. A closed spline wraps, and an open one runs straight on past its ends. Without
  /// `constant_speed`, a share of a curve's length is taken as that share of its parameter.
  [[nodiscard]] Spot at(double distance, bool constant_speed) const;
  /// Of the tangent, in radians.
  [[nodiscard]] double angle_at(const Spot& spot) const;

 private:
  using Curve = std::array<Point, 4>;
  [[nodiscard]] Curve curve(std::size_t index) const;
  [[nodiscard]] Spot spot(std::size_t index, double t) const;

  std::vector<double> knots_;
  bool closed_ = false;
  std::size_t curve_count_ = 0;
  /// From the start to the end of each chord, after a first 0.
  std::vector<double> lengths_;
};

}  // namespace rigproof::openbone
