#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "diff/verdict.h"

// Sentences that all reports share. They hold users' text as it is; each report escapes it in its own way.
namespace rigproof::reports {

template <class Visit>
void each_scenario(const diff::RunVerdict& run, Visit visit) {
  for (const diff::AssetVerdict& asset : run.assets)
    std::for_each(asset.scenarios.begin(), asset.scenarios.end(), visit);
}

/// "88 failures, 3 causes" or "All 12 scenarios pass".
std::string headline(const diff::RunVerdict& run);
/// How much was compared, and how close it came.
std::string totals(const diff::RunVerdict& run);
/// "worst error 3.1e-13 (0.03% of the tolerance)".
std::string worst_error(const diff::Tally& tally);
/// "12 failures in 3 assets".
std::string reach_of(const diff::Cause& cause);
/// Which other cause to fix first, as a sentence. Empty if there is none.
std::string precedence_of(const diff::RunVerdict& run, const diff::Cause& cause);

/// `frame 12, bone "shin_l" x: expected 3.1, actual 3.5`.
std::string describe(const diff::Difference& difference);
/// One line on why a scenario did not simply pass.
std::string gist_of(const diff::ScenarioVerdict& scenario);
/// The origin, class, suspects and facts, a line each.
std::vector<std::string> account_of(const diff::Finding& finding);
/// What the cause's example shows of it.
std::vector<std::string> example_of(const diff::RunVerdict& run, std::size_t cause);

/// `failed`, `passed`, `inconclusive`, `refused` or `never exercised`.
std::string feature_status(const diff::FeatureRow& row);

}  // namespace rigproof::reports
