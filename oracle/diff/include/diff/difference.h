#pragma once

#include <string>

#include "common/json_value.h"
#include "diff/inspection.h"

namespace rigproof::diff {

/// One thing that is wrong in one frame.
struct Difference {
  std::size_t frame = 0;
  /// The word of the trace's group.
  std::string group;
  Subject subject;
  /// The worst of its numbers: `x`, `vertex 3 y`, `alpha`. Empty where more than a number is wrong.
  std::string component;
  json::Value expected;
  json::Value actual;
  /// Both 0 unless two numbers differ.
  double error = 0;
  /// The error as a multiple of what the tolerance allows.
  double usage = 0;
};

/// How much was compared, and how close it came.
struct Tally {
  std::size_t values = 0;
  /// Values that are equal, not just close.
  std::size_t identical = 0;
  std::size_t events = 0;
  /// Values that are the same NaN or infinity on both sides.
  std::size_t non_finite = 0;
  /// Infinite where a non-finite value met a different one.
  double max_error = 0;
  double max_usage = 0;

  Tally& operator+=(const Tally& other);
};

}  // namespace rigproof::diff
