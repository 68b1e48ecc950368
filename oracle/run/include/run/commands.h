#pragma once

#include <functional>
#include <string>
#include <vector>

#include "run/expectations.h"
#include "run/format.h"
#include "run/output.h"
#include "run/settings.h"

// The work behind the commands, without their printing. Each throws Error where it can do nothing at all.
namespace rigproof::run {

/// What the cache did for a run.
struct CacheUse {
  /// The traces that were wanted of live references, and those of them that the cache had.
  std::size_t wanted = 0;
  std::size_t found = 0;
  /// Why it could not be added to, or nothing.
  std::string trouble;
};

/// The calls come one at a time, from any thread.
struct Observer {
  std::function<void(std::size_t done, std::size_t total)> progress;
  /// In the order of the report.
  std::function<void(const diff::AssetVerdict&)> asset_done;
  /// At the end, if the cache is on.
  std::function<void(const CacheUse&)> cache_used;
};

/// The verdict is not yet explained.
diff::RunVerdict check(Settings settings, Formats formats, const Expectations& expectations,
                       const Observer& observer);

/// Compares two trace files, as a run of one asset with one scenario.
diff::RunVerdict compare_files(const std::filesystem::path& expected, const std::filesystem::path& actual,
                               const Settings& settings, Formats formats);

/// Ranks suspects and groups causes, in the formats' own words.
void explain(diff::RunVerdict& run, Formats formats);

/// Joins all shards of one run. `names` say where each came from.
diff::RunVerdict merge_shards(std::vector<diff::RunVerdict> shards, const std::vector<std::string>& names);

struct RecordedAsset {
  std::string asset;
  std::filesystem::path folder;
  std::size_t scenarios = 0;
  /// Earlier recordings that no longer fit the files, and were not made anew.
  std::size_t stale = 0;
  bool by_native = false;
  std::vector<std::string> errors;
};

/// `done` is called for each asset, one call at a time.
void record(const Settings& settings, Formats formats, const std::filesystem::path& to,
            const std::function<void(const RecordedAsset&)>& done);

/// Writes the lines that a port would be sent. Returns the errors of the assets and scenarios that are left
/// out.
std::vector<std::string> list_scenarios(const Settings& settings, Formats formats, const ByteSink& sink);

/// Writes the trace of the one scenario in `settings.paths`: the reference's, or else the port's or ours.
void dump(const Settings& settings, Formats formats, bool with_reference, const ByteSink& sink);

}  // namespace rigproof::run
