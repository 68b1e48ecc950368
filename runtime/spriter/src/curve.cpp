#include "curve.h"

#include <cmath>

namespace rigproof::spriter {
namespace {

/// De Casteljau's method over the values 0, the first `degree - 1` controls, and 1.
double polynomial(const Curve& curve, std::size_t degree, double ratio) {
  std::array<double, 6> values{};
  for (std::size_t i = 1; i < degree; ++i) values[i] = curve.controls[i - 1];
  values[degree] = 1;
  for (std::size_t count = degree; count > 0; --count) {
    for (std::size_t i = 0; i < count; ++i) values[i] = mix(values[i], values[i + 1], ratio);
  }
  return values[0];
}

double cubic_at(double first, double second, double at) {
  const double rest = 1 - at;
  return 3 * (rest * rest) * at * first + 3 * rest * (at * at) * second + at * at * at;
}

/// Bisects for the parameter at which x is `ratio`, and gives y there.
double bezier(const Curve& curve, double ratio, double precision, int most_steps) {
  const auto [x1, y1, x2, y2] = curve.controls;
  double at = 0.5;
  double step = 0.25;
  for (int left = most_steps; left > 0; --left, step /= 2) {
    const double miss = ratio - cubic_at(x1, x2, at);
    if (!(std::abs(miss) > precision)) break;
    at += miss > 0 ? step : -step;
  }
  return cubic_at(y1, y2, at);
}

}  // namespace

double ease(const Curve& curve, double ratio, bool coarse_bezier) {
  switch (curve.type) {
    case CurveType::linear:
      return ratio;
    case CurveType::instant:
      return 0;
    case CurveType::quadratic:
      return polynomial(curve, 2, ratio);
    case CurveType::cubic:
      return polynomial(curve, 3, ratio);
    case CurveType::quartic:
      return polynomial(curve, 4, ratio);
    case CurveType::quintic:
      return polynomial(curve, 5, ratio);
    case CurveType::bezier:
      break;
  }
  if (coarse_bezier) return bezier(curve, ratio, 0.001, 10);
  return ratio <= 0 ? 0 : ratio >= 1 ? 1 : bezier(curve, ratio, 0, 48);
}

}  // namespace rigproof::spriter
