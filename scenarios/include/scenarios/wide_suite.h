#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scenarios/derive.h"
#include "scenarios/step_rule.h"

namespace rigproof::scenarios {

/// All scenarios of a rig together have at most this many times the frames of its basic ones.
inline constexpr std::size_t max_wide_cost = 5;

/// What the wide suite must know of a format beyond the rules of its steps.
struct Dialect {
  /// The step that puts on one of a rig's `skins`.
  std::string_view skin_step;
  /// Whether `stop` holds an animation's time. Otherwise a speed of 0 does.
  bool stop_holds = true;
  bool has_layers = false;
  /// Types of event at which the step `on` is to start another animation.
  std::vector<std::string_view> listened_events;
  /// The skin that a rig wears anyway, if the format has one.
  std::optional<std::string_view> default_skin;
};

struct WideRequest {
  const Catalog& catalog;
  /// What `derive_scenarios` gives for it.
  std::span<const Derived> basic;
  unsigned units_per_second = 1;
  std::span<const StepRule> steps;
  Dialect dialect;
  /// Plays a scenario, and says of each frame whether it had an event.
  std::function<std::vector<bool>(const Scenario&)> frames_with_events;
};

struct WideSuite {
  std::vector<Derived> scenarios;
  /// The names of those that did not fit the budget.
  std::vector<std::string> left_out;
};

/// What `--suite wide` adds to `derive_scenarios`; docs/tolerances.md lists it. Expectation files list these
/// names too, so they must not change.
WideSuite derive_wide_scenarios(const WideRequest& request);

}  // namespace rigproof::scenarios
