#include "board/ports.h"

#include <fmt/core.h>

#include "caveats.h"
#include "phrases.h"
#include "rigproof/support/wording.h"
#include "trace/groups.h"

namespace rigproof::reports {

std::vector<Port> ports_of(std::span<const BoardReport> reports) {
  std::vector<Port> ports;
  for (const BoardReport& report : reports) {
    // The first release's reports have no name, nor has that of a port which gave no trace.
    const std::string& name = report.run.name.empty() ? report.run.subject : report.run.name;
    const auto known = std::ranges::find(ports, name, &Port::name);
    (known != ports.end() ? *known : ports.emplace_back(Port{name, {}})).reports.push_back(&report);
  }
  return ports;
}

std::vector<const diff::AssetVerdict*> assets_of(const diff::RunVerdict& run, const FormatFilter& format) {
  std::vector<const diff::AssetVerdict*> assets;
  for (const diff::AssetVerdict& asset : run.assets) {
    if (!format || asset.format == *format) assets.push_back(&asset);
  }
  return assets;
}

Score score_of(const diff::RunVerdict& run, const FormatFilter& format) {
  Score score;
  for (const diff::AssetVerdict* asset : assets_of(run, format)) {
    if (!asset->error.empty()) ++score.not_compared;
    for (const diff::ScenarioVerdict& scenario : asset->scenarios) {
      ++(scenario.passed()      ? score.passed
         : is_refused(scenario) ? score.refused
         : scenario.failed()    ? score.failed
                                : score.not_compared);
    }
  }
  return score;
}

std::vector<std::string> qualifiers_of(const diff::RunVerdict& run) {
  std::vector<std::string> words;
  const trace::Fields left_out = groups_not_compared(run);
  const auto is_left_out = [&](const std::string& group) { return trace::contains(left_out, group); };
  if (std::ranges::any_of(trace::core_fields(), is_left_out)) {
    trace::Fields groups = trace::core_fields();
    std::erase_if(groups, is_left_out);
    words.push_back(join(groups.empty() ? run.required : groups, "+") + " only");
  }
  if (!run.ignored.empty()) words.push_back("ignoring " + join(run.ignored, "+"));
  if (run.tolerance != "double" && run.tolerance != "exact") words.push_back("at " + run.tolerance);
  if (run.position_tolerance > 0) words.push_back(fmt::format("positions ±{}", run.position_tolerance));
  if (run.shard.count > 1) words.push_back(fmt::format("shard {}/{}", run.shard.index, run.shard.count));
  return words;
}

}  // namespace rigproof::reports
