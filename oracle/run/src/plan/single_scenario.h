#pragma once

#include "plan/plan.h"

// For the commands that take one scenario file.
namespace rigproof::run {

/// The asset of the scenario file in `settings.paths`. Throws Error if that is anything else.
Found find_scenario_file(const Settings& settings, Formats formats);

/// A plan with one job, which can be played. Throws Error otherwise.
AssetPlan plan_scenario_file(const Found& found, Purpose purpose, const Settings& settings, Worker& worker);

}  // namespace rigproof::run
