#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "explore/case_kit.h"
#include "run/expectations.h"
#include "run/settings.h"

// The work behind `explore` and `shrink`, without their printing. Each throws Error where it can do nothing.
namespace rigproof::explore {

struct SearchDef {
  std::uint64_t seed = 1;
  std::size_t count = 1000;
  /// Gets the folders `failures`, `shrunk` and `cases`.
  std::filesystem::path out;
  /// Whether to save the cases that did not fail too.
  bool save_all = false;
};

/// The calls come one at a time, from any thread.
struct SearchObserver {
  std::function<void(const std::string&)> status = [](const std::string&) {};
  /// In order, for each case that the report lists.
  std::function<void(const diff::AssetVerdict&)> case_done = [](const diff::AssetVerdict&) {};
};

/// Generates and judges cases, saves the failures, and shrinks one for each cause. The verdict is not yet
/// explained, and its size does not grow with the count.
diff::RunVerdict search(const SearchDef& def, const CaseKit& kit, run::Settings settings,
                        const run::Expectations& expectations, const SearchObserver& observer);

struct ShrinkResult {
  /// The check of the smallest case as it was written, not yet explained.
  diff::RunVerdict verdict;
  std::filesystem::path scenario_file;
  /// Which scenario was shrunk, from what size to what, and what limited it. A line each.
  std::vector<std::string> account;
};

/// Checks `settings.paths`, and shrinks the example of the largest cause into `out`.
ShrinkResult shrink(run::Settings settings, run::Formats formats, const std::filesystem::path& out,
                    const std::function<void(const std::string&)>& status);

}  // namespace rigproof::explore
