#pragma once

#include <filesystem>
#include <span>

#include "scenarios/catalog.h"
#include "scenarios/scenario.h"
#include "scenarios/step_rule.h"

// Reading takes two passes, because the asset decides the format and the format decides the steps.
// Each function throws an Error that names the place in the scenario.
namespace rigproof::scenarios {

/// All but the steps. Relative paths start at the folder `base`, here and in the steps' donors.
Scenario read_outline(json::View object, const std::filesystem::path& base);

/// The whole scenario, with its rig filled in, checked against a format's rules and an asset's catalog.
Scenario read_scenario(json::View object, const std::filesystem::path& base, std::span<const StepRule> rules,
                       const Catalog& catalog);

/// For a scenario that was made or edited in memory, whose values have their types: it must yield a frame,
/// and the options, the rig and the animations that it needs must be there.
void require_playable(const Scenario& scenario, std::span<const StepRule> rules, const Catalog& catalog);

}  // namespace rigproof::scenarios
