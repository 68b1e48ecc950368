#pragma once

#include <vector>

#include "scenarios/catalog.h"
#include "scenarios/scenario.h"

namespace rigproof::scenarios {

/// The step of derived scenarios is this, or a hair longer. It and its sums are exact in float32, in
/// seconds and in the format's own unit of time.
inline constexpr double base_step = 1.0 / 64;
/// The budget: the step grows until one pass of an animation has no more frames than this...
inline constexpr std::size_t max_frames_per_pass = 256;
/// ...and all scenarios of a rig have about this many values...
inline constexpr std::size_t max_values_per_rig = 60'000'000;
/// ...but a pass may always have this many frames.
inline constexpr std::size_t min_frames_per_pass = 4;

struct Derived {
  /// With its name, rig and steps.
  Scenario scenario;
  /// Its frames land on keys and loop ends. The frames of all others keep clear of them.
  bool boundary = false;
  /// The step in seconds where the budget raised it above `base_step`, otherwise 0.
  double raised_step = 0;
};

/// For each rig: `RIG@setup`; for each animation `RIG/NAME`, `RIG/NAME@twice` and `RIG/NAME@boundary`; and up
/// to three `RIG/NAME@fade-to-OTHER`. Expectation files list these names, so they must not change.
/// `units_per_second` says in what the format's runtimes count time: 1 for seconds, 1000 for milliseconds.
std::vector<Derived> derive_scenarios(const Catalog& catalog, unsigned units_per_second = 1);

}  // namespace rigproof::scenarios
