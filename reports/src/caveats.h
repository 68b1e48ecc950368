#pragma once

#include <map>
#include <string>
#include <vector>

#include "diff/verdict.h"

// What every report says beside the verdict. The sentences hold users' text as it is.
namespace rigproof::reports {

/// What the run did not establish, such as groups and frames that were not compared, and what has changed
/// since the baseline.
std::vector<std::string> caveats(const diff::RunVerdict& run);
trace::Fields groups_not_compared(const diff::RunVerdict& run);
/// `ASSET:SCENARIO`, for each of the four changes.
std::map<diff::Change, std::vector<std::string>> changed_scenarios(const diff::RunVerdict& run);

/// What limits the check of an asset, its warnings and its defects, a line each.
std::vector<std::string> remarks_on(const diff::AssetVerdict& asset);
std::vector<std::string> defects_met(const diff::AssetVerdict& asset);
/// The groups in which something that its scenarios exercise would show, and which were not compared.
trace::Fields unseen_groups(const diff::AssetVerdict& asset);

}  // namespace rigproof::reports
