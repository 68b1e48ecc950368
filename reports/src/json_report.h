#pragma once

#include "diff/verdict.h"
#include "rigproof/support/json_value.h"

// Parts of report.json, which the page embeds too.
namespace rigproof::reports {

json::Value scenario_json(const diff::ScenarioVerdict& scenario);
/// Without its scenarios.
json::Value asset_json(const diff::AssetVerdict& asset);
/// Without its assets.
json::Value run_json(const diff::RunVerdict& run);

}  // namespace rigproof::reports
