#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rigproof::spriter {

enum class CurveType : std::uint8_t { linear, instant, quadratic, cubic, quartic, quintic, bezier };

inline constexpr std::array<std::string_view, 7> curve_names{"linear",  "instant", "quadratic", "cubic",
                                                             "quartic", "quintic", "bezier"};

struct Curve {
  CurveType type = CurveType::linear;
  /// The inner control values of a polynomial from 0 to 1, or x1, y1, x2, y2 of a Bézier curve.
  std::array<double, 4> controls{};
};

constexpr double mix(double from, double to, double share) {
  return (to - from) * share + from;
}

/// How far the change has come when the share `ratio` of its time has passed. With `coarse_bezier`, a Bézier
/// curve is solved only as closely as the reference solves it.
double ease(const Curve& curve, double ratio, bool coarse_bezier);

}  // namespace rigproof::spriter
