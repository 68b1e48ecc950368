#include "diff/tolerance.h"

#include <cmath>

#include "rigproof/error.h"
#include "rigproof/support/numbers.h"
#include "rigproof/support/text.h"

namespace rigproof::diff {
namespace {

Tolerance uniform(std::string_view name, Bound bound) {
  return {std::string(name), bound, bound, bound, bound, bound};
}

// docs/tolerances.md gives the measurements behind these numbers.
Tolerance for_float32() {
  constexpr double per_extent = 4e-6;
  return {.name = "float32",
          .linear = {2e-5, 2e-5},
          .position = {32 * per_extent, per_extent},
          .color = {1e-5, 0},
          .uv = {1e-6, 1e-6},
          .other = {1e-5, 1e-5},
          .position_per_extent = per_extent,
          .clock_error = 1e-6};
}

}  // namespace

Tolerance Tolerance::parse(std::string_view text) {
  if (text == "exact") return uniform(text, {});
  if (text == "double") return uniform(text, {1e-9, 1e-9});
  if (text == "float32") return for_float32();
  double epsilon = 0;
  const auto [end, failure] = rigproof::from_chars(text.data(), text.data() + text.size(), epsilon);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(epsilon) || epsilon < 0) {
    throw Error("--tolerance takes exact, double, float32 or a number of 0 or more, not " +
                excerpt(text, 40));
  }
  return uniform(text, {epsilon, 0});
}

}  // namespace rigproof::diff
