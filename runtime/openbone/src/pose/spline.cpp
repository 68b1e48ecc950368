#include "pose/spline.h"

#include <algorithm>
#include <cstring>

#include "maths.h"

namespace rigproof::openbone {
namespace {

/// The format measures each curve as this many chords.
constexpr std::size_t chords_per_curve = 32;

Point weighted_sum(const std::array<Point, 4>& points, const std::array<double, 4>& weights) {
  Pair sum{0, 0};
  for (std::size_t i = 0; i < points.size(); ++i) sum = sum + pair_of(points[i]) * weights[i];
  return {sum[0], sum[1]};
}

constexpr std::array<double, 4> cubic_weights(double t) {
  const double u = 1 - t;
  return {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
}

Point cubic_point(const std::array<Point, 4>& curve, double t) {
  return weighted_sum(curve, cubic_weights(t));
}

using AtChordEnds = std::array<double, chords_per_curve>;

/// Each control point's weight at the ends of the chords.
constexpr std::array<AtChordEnds, 4> chord_weights = [] {
  std::array<AtChordEnds, 4> weights{};
  for (std::size_t chord = 0; chord < chords_per_curve; ++chord) {
    for (std::size_t point = 0; point < 4; ++point)
      weights[point][chord] = cubic_weights(static_cast<double>(chord + 1) / chords_per_curve)[point];
  }
  return weights;
}();

/// Writes the distance from the spline's start to the end of each chord. It takes two chords at a time.
void measure_curve(const std::array<Point, 4>& curve, double distance, double* distances) {
  const auto [p, q, r, s] = curve;
  Pair xs{0, p.x};
  Pair ys{0, p.y};
  for (std::size_t chord = 0; chord < chords_per_curve; chord += 2) {
    const auto weight = [chord](std::size_t point) {
      return Pair{chord_weights[point][chord], chord_weights[point][chord + 1]};
    };
    const Pair next_xs = weight(0) * p.x + weight(1) * q.x + weight(2) * r.x + weight(3) * s.x;
    const Pair next_ys = weight(0) * p.y + weight(1) * q.y + weight(2) * r.y + weight(3) * s.y;
    const Pair across = next_xs - Pair{xs[1], next_xs[0]};
    const Pair up = next_ys - Pair{ys[1], next_ys[0]};
    const Pair lengths = square_roots(across * across + up * up);
    distances[chord] = distance += lengths[0];
    distances[chord + 1] = distance += lengths[1];
    xs = next_xs;
    ys = next_ys;
  }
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

void MeasuredSpline::measure(std::span<const double> knots, bool closed) {
  const bool is_same = !knots.empty() && closed == closed_ && knots.size() == knots_.size() &&
                       std::memcmp(knots.data(), knots_.data(), knots.size_bytes()) == 0;
  if (is_same) return;
  const std::size_t count = knots.size() / 6;
  const std::size_t curves = count < 2 ? 0 : closed ? count : count - 1;
  lengths_.resize(1 + curves * chords_per_curve);
  knots_.assign(knots.begin(), knots.end());
  closed_ = closed;
  curve_count_ = curves;
  for (std::size_t index = 0; index < curves; ++index) {
    const std::size_t start = index * chords_per_curve;
    measure_curve(curve(index), lengths_[start], &lengths_[start + 1]);
  }
}

MeasuredSpline::Curve MeasuredSpline::curve(std::size_t index) const {
  const std::size_t next = 6 * (index + 2) <= knots_.size() ? index + 1 : 0;
  return {point_at(knots_, 3 * index + 1), point_at(knots_, 3 * index + 2), point_at(knots_, 3 * next),
          point_at(knots_, 3 * next + 1)};
}

MeasuredSpline::Spot MeasuredSpline::spot(std::size_t index, double t) const {
  return {cubic_point(curve(index), t), index, t};
}

[[gnu::flatten]] double MeasuredSpline::angle_at(const Spot& spot) const {
  return direction_of(cubic_tangent(curve(spot.curve), spot.t));
}

MeasuredSpline::Spot MeasuredSpline::at(double distance, bool constant_speed) const {
  if (closed_) {
    distance = cycled(distance, length());
  } else if (distance <= 0 || distance >= length()) {
    const Spot end = distance <= 0 ? spot(0, 0) : spot(curve_count_ - 1, 1);
    const double beyond = distance <= 0 ? distance : distance - length();
    const Point onward = heading_to(angle_at(end));
    return {{end.at.x + onward.x * beyond, end.at.y + onward.y * beyond}, end.curve, end.t};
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
