#pragma once

#include "scenarios/scenario.h"

namespace rigproof::scenarios {

/// Follows a scenario, and bounds how far a clock that adds up its steps in float32 may have drifted. That is
/// not at all while every step and every sum is exact, in seconds and in the format's unit.
class FloatClock {
 public:
  explicit FloatClock(unsigned units_per_second) : units_per_second_(units_per_second) {}

  /// Any step but `advance`.
  void call(const Step& step);
  /// Returns by how many seconds this frame's step raises the bound.
  double advance(double seconds);

  /// In seconds. No step raises it beyond a quarter of itself, so that it cannot pass for a lag.
  [[nodiscard]] double drift() const { return drift_; }

 private:
  [[nodiscard]] bool is_exact(double seconds) const;

  double units_per_second_;
  /// The most that the clock may show.
  double time_ = 0;
  bool time_is_known_ = true;
  double drift_ = 0;
};

}  // namespace rigproof::scenarios
