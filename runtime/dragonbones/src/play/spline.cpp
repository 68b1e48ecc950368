#include "play/spline.h"

#include <algorithm>

namespace rigproof::dragonbones::play {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

using Bezier = std::array<Point, 4>;

double entry(std::span<const double> list, std::size_t index) {
  return index < list.size() ? list[index] : unknown;
}

/// Appends to `length` the chords of equal steps along a curve, and notes the sum after each. The factors of
/// the forward differences, the rounded sixth included, are the reference's.
template <std::size_t steps>
std::array<double, steps> chord_sums(const Bezier& curve, double length) {
  constexpr auto factors = steps == 4 ? std::array{0.75, 0.1875, 0.09375} : std::array{0.3, 0.03, 0.006};
  const auto differences = [&](double Point::*axis) {
    const double bend = (curve[0].*axis - curve[1].*axis * 2 + curve[2].*axis) * factors[1];
    const double third =
        ((curve[1].*axis - curve[2].*axis) * 3 - curve[0].*axis + curve[3].*axis) * factors[2];
    return std::array{(curve[1].*axis - curve[0].*axis) * factors[0] + bend + third * 0.16666667,
                      bend * 2 + third, third};
  };
  auto x = differences(&Point::x);
  auto y = differences(&Point::y);
  std::array<double, steps> sums{};
  for (double& sum : sums) {
    sum = length += std::sqrt(x[0] * x[0] + y[0] * y[0]);
    x = {x[0] + x[1], x[1] + x[2], x[2]};
    y = {y[0] + y[1], y[1] + y[2], y[2]};
  }
  return sums;
}

/// Moves `part` on to the one that holds `distance`, and says how far into it that is. `ends` are running
/// sums.
double locate(std::span<const double> ends, double distance, std::size_t& part) {
  while (distance > entry(ends, part)) ++part;
  const double start = part == 0 ? 0 : ends[part - 1];
  return (distance - start) / (entry(ends, part) - start);
}

PathState::Station station_at(const Bezier& curve, double t) {
  // Quirk: at either end of a curve, the tangent is 0.
  if (t == 0 || t == 1) return {t == 0 ? curve[0] : curve[3], 0};
  const double u = 1 - t;
  const std::array<double, 4> k{u * u * u, u * u * t * 3, u * (t * t) * 3, t * (t * t)};
  const Point partial{k[0] * curve[0].x + k[1] * curve[1].x + k[2] * curve[2].x,
                      k[0] * curve[0].y + k[1] * curve[1].y + k[2] * curve[2].y};
  const Point point{partial.x + k[3] * curve[3].x, partial.y + k[3] * curve[3].y};
  // Quirk: this is the direction of the curve's end from the origin, not its tangent.
  return {point, direction_of({point.x - partial.x, point.y - partial.y})};
}

class PathWalk {
 public:
  PathWalk(World& world, const model::Spline& spline, PathState& state)
      : world_(world), spline_(spline), points_(state.points) {
    const std::size_t knots = points_.size() / 3;
    count_ = spline.closed || knots == 0 ? knots : knots - 1;
    if (spline.constant_speed) {
      state.curve_ends.clear();
      for (std::size_t i = 0; i < count_; ++i) {
        load_curve(i);
        state.curve_ends.push_back(chord_sums<4>(curve_, i == 0 ? 0 : state.curve_ends.back()).back());
      }
    }
    ends_ = spline.constant_speed ? state.curve_ends : spline.lengths;
  }

  [[nodiscard]] double length() const { return entry(ends_, count_ - 1); }

  /// Unset where the reference leaves a station as it was.
  std::optional<PathState::Station> station(double distance) {
    if (spline_.closed) {
      distance = std::fmod(distance, length());
      if (distance < 0) distance += length();
      part_ = 0;
    } else if (distance < 0 || distance > length()) {
      if (world_.meets(Defect::path_overrun)) return std::nullopt;
      distance = distance < 0 ? 0 : length();
    }
    const double within = locate(ends_, distance, part_);
    if (part_ != loaded_) {
      load_curve(loaded_ = part_);
      if (spline_.constant_speed) chords_ = chord_sums<10>(curve_, 0);
      chord_ = 0;
    }
    if (!spline_.constant_speed) return station_at(curve_, within);
    const double in_chord = locate(chords_, within * chords_.back(), chord_);
    return station_at(curve_, (static_cast<double>(chord_) + in_chord) * 0.1);
  }

 private:
  void load_curve(std::size_t index) {
    const bool closes = spline_.closed && index + 1 == count_;
    const bool unclosed = closes && world_.meets(Defect::path_vertices);
    for (std::size_t i = 0; i < 4; ++i) {
      const std::size_t at = index * 3 + 1 + i;
      if (at < points_.size()) {
        curve_[i] = points_[at];
      } else if (closes && !unclosed) {
        curve_[i] = points_[at % points_.size()];
      } else if (!closes || spline_.constant_speed) {
        curve_[i] = {unknown, unknown};
      }
    }
  }

  World& world_;
  const model::Spline& spline_;
  const std::vector<Point>& points_;
  std::size_t count_ = 0;
  std::span<const double> ends_;
  std::size_t part_ = 0;
  std::size_t loaded_ = SIZE_MAX;
  Bezier curve_{{{unknown, unknown}, {unknown, unknown}, {unknown, unknown}, {unknown, unknown}}};
  std::array<double, 10> chords_{};
  std::size_t chord_ = 0;
};

}  // namespace

void find_stations(World& world, const model::PathConstraint& constraint, const model::Spline& spline,
                   PathState& state) {
  PathWalk walk(world, spline, state);
  // One more than is set, which the last bone of a tangent constraint reads and does not use.
  state.stations.resize(state.gaps.size() + 1, {{unknown, unknown}, unknown});
  const bool percent_gaps = constraint.spacing_mode == model::PathConstraint::Spacing::percent;
  double distance = constraint.percent_position ? constraint.position * walk.length() : constraint.position;
  for (std::size_t i = 0; i < state.gaps.size(); ++i) {
    distance += percent_gaps ? state.gaps[i] * walk.length() : state.gaps[i];
    if (const auto station = walk.station(distance)) state.stations[i] = *station;
  }
}

}  // namespace rigproof::dragonbones::play
