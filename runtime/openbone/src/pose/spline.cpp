#include "pose/spline.h"

#include <algorithm>

#include "maths.h"

namespace rigproof::openbone {
namespace {

/// The format measures each curve as this many chords.
constexpr std::size_t chords_per_curve = 32;

Point weighted_sum(const std::array<Point, 4>& points, const std::array<double, 4>& weights) {
  Point sum;
  for (std::size_t i = 0; i < points.size(); ++i)
    sum = {sum.x + weights[i] * points[i].x, sum.y + weights[i] * points[i].y};
  return sum;
}

Point cubic_point(const std::array<Point, 4>& curve, double t) {
  const double u = 1 - t;
  return weighted_sum(curve, {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t});
}

/// Where a handle lies on its knot the derivative vanishes, and nearby points stand in for it.
Point cubic_tangent(const std::array<Point, 4>& curve, double t) {
  const double u = 1 - t;
  const Point derivative = weighted_sum(
      {offset(curve[0], curve[1]), offset(curve[1], curve[2]), offset(curve[2], curve[3]), Point{}},
      {3 * u * u, 6 * u * t, 3 * t * t, 0});
  if (length_of(derivative) >= 1e-6) return derivative;
  const Point nearby =
      offset(cubic_point(curve, clamp_unit(t - 1e-3)), cubic_point(curve, clamp_unit(t + 1e-3)));
  return length_of(nearby) >= 1e-9 ? nearby : offset(curve[0], curve[3]);
}

}  // namespace

MeasuredSpline::MeasuredSpline(std::span<const double> knots, bool closed, std::vector<double>& lengths)
    : knots_(knots), closed_(closed), lengths_(lengths) {
  if (const std::size_t count = knots.size() / 6; count >= 2) curve_count_ = closed ? count : count - 1;
  lengths_.assign(1, 0);
  for (std::size_t index = 0; index < curve_count_; ++index) {
    const Curve points = curve(index);
    Point last = points[0];
    for (std::size_t chord = 1; chord <= chords_per_curve; ++chord) {
      const Point next = cubic_point(points, static_cast<double>(chord) / chords_per_curve);
      lengths_.push_back(length() + length_of(offset(last, next)));
      last = next;
    }
  }
}

MeasuredSpline::Curve MeasuredSpline::curve(std::size_t index) const {
  const std::size_t next = (index + 1) % (knots_.size() / 6);
  return {point_at(knots_, 3 * index + 1), point_at(knots_, 3 * index + 2), point_at(knots_, 3 * next),
          point_at(knots_, 3 * next + 1)};
}

MeasuredSpline::Spot MeasuredSpline::spot(std::size_t index, double t) const {
  const Curve points = curve(index);
  return {cubic_point(points, t), direction_of(cubic_tangent(points, t))};
}

MeasuredSpline::Spot MeasuredSpline::at(double distance, bool constant_speed) const {
  if (closed_) {
    distance = cycled(distance, length());
  } else if (distance <= 0 || distance >= length()) {
    const auto [end, angle] = distance <= 0 ? spot(0, 0) : spot(curve_count_ - 1, 1);
    const double beyond = distance <= 0 ? distance : distance - length();
    const Point onward = heading_to(angle);
    return {{end.x + onward.x * beyond, end.y + onward.y * beyond}, angle};
  }
  const auto chord_end = std::upper_bound(lengths_.begin() + 1, lengths_.end() - 1, distance);
  const std::size_t chord = chord_end - lengths_.begin() - 1;
  const std::size_t index = chord / chords_per_curve;
  const auto share_between = [&](std::size_t from, std::size_t to) {
    return lengths_[to] > lengths_[from] ? (distance - lengths_[from]) / (lengths_[to] - lengths_[from]) : 0;
  };
  const double t = constant_speed
                       ? (static_cast<double>(chord % chords_per_curve) + share_between(chord, chord + 1)) /
                             chords_per_curve
                       : share_between(index * chords_per_curve, (index + 1) * chords_per_curve);
  return spot(index, std::min(1.0, t));
}

}  // namespace rigproof::openbone
