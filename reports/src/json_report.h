#pragma once

#include "caveats.h"
#include "common/json_value.h"
#include "diff/verdict.h"

// Parts of report.json, and others that the pages embed with them.
namespace rigproof::reports {

json::Value cause_json(const diff::RunVerdict& run, const diff::Cause& cause);
json::Value reference_json(const ReferenceUse& use);
json::Value scenario_json(const diff::ScenarioVerdict& scenario);
/// With each image in base64.
json::Value pictures_json(const diff::ScenarioVerdict& scenario);
/// Without its scenarios.
json::Value asset_json(const diff::AssetVerdict& asset);
/// Without its assets.
json::Value run_json(const diff::RunVerdict& run);

}  // namespace rigproof::reports
