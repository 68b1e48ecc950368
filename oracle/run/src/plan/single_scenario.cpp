#include "plan/single_scenario.h"

#include "rigproof/error.h"

namespace rigproof::run {

Found find_scenario_file(const Settings& settings, Formats formats) {
  const std::vector<Found> found = discover(settings, formats);
  for (const Found& one : found) {
    if (!one.error.empty()) throw Error(one.error);
  }
  if (found.size() != 1 || found[0].whole || found[0].scenario_files.size() != 1) {
    throw Error(settings.paths.at(0).string(),
                "is not a scenario file; `rigproof scenarios` prints those of an asset, one a line");
  }
  return found[0];
}

AssetPlan plan_scenario_file(const Found& found, Purpose purpose, const Settings& settings, Worker& worker) {
  const RecordingShelf shelf = settings.traces.empty() ? RecordingShelf() : RecordingShelf(settings.traces);
  AssetPlan plan = plan_asset(found, purpose, settings, shelf, worker);
  if (!plan.verdict.error.empty()) throw Error(plan.verdict.error);
  if (!plan.jobs.front().error.empty()) throw Error(plan.jobs.front().error);
  return plan;
}

}  // namespace rigproof::run
