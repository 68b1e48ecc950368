#include "scenarios/float_clock.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rigproof::scenarios {

void FloatClock::call(const Step& step) {
  // A call with a number may set the time or the speed.
  if (!step.argument().is_number()) return;
  time_ += std::abs(step.argument().get<double>());
  time_is_known_ = false;
}

double FloatClock::advance(double seconds) {
  time_ += seconds;
  if (time_is_known_ && is_exact(seconds) && is_exact(time_)) return 0;
  // The sum is rounded once, and the step up to twice.
  constexpr double rounding = std::numeric_limits<float>::epsilon() / 2;
  const double added = std::max(0.0, std::min(rounding * (time_ + 2 * seconds), seconds / 4 - drift_));
  drift_ += added;
  return added;
}

bool FloatClock::is_exact(double seconds) const {
  const auto fits = [](double value) {
    return value <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
  };
  return fits(seconds) && fits(seconds * units_per_second_);
}

}  // namespace rigproof::scenarios
