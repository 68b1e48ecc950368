#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "diff/verdict.h"

// What every report says beside the verdict. The sentences hold users' text as it is.
namespace rigproof::reports {

/// The groups, frames and scenarios that were not compared.
std::vector<std::string> not_compared(const diff::RunVerdict& run);
/// What a report says where that list is empty.
inline constexpr std::string_view nothing_left_out = "Not compared: nothing.";
/// That list, what else the run did not establish, and what has changed since the baseline.
std::vector<std::string> caveats(const diff::RunVerdict& run);
trace::Fields groups_not_compared(const diff::RunVerdict& run);
/// `ASSET:SCENARIO`, for each of the four changes.
std::map<diff::Change, std::vector<std::string>> changed_scenarios(const diff::RunVerdict& run);

struct ReferenceUse {
  std::string format;
  std::string reference;
  /// Whether it is other than our own runtime.
  bool is_independent = false;
  std::size_t scenarios = 0;
  /// Those of them in which a frame was compared.
  std::size_t compared = 0;
};
/// By format, then by name.
std::vector<ReferenceUse> references_used(const diff::RunVerdict& run);

/// The runtime under test said that it does not support the scenario, and gave no wrong value before that.
bool is_refused(const diff::ScenarioVerdict& scenario);
/// As positions in the run's causes.
std::set<std::size_t> causes_behind(const diff::ScenarioVerdict& scenario);

/// What limits the check of an asset, its warnings and its defects, a line each.
std::vector<std::string> remarks_on(const diff::AssetVerdict& asset);
std::vector<std::string> defects_met(const diff::AssetVerdict& asset);
/// The groups in which something that its scenarios exercise would show, and which were not compared.
trace::Fields unseen_groups(const diff::AssetVerdict& asset);

}  // namespace rigproof::reports
