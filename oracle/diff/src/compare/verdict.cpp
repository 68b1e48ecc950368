#include "diff/verdict.h"

#include <array>

namespace rigproof::diff {
namespace {

template <class Enum, class... Names>
std::string_view nth_name(Enum value, Names... names) {
  return std::array{names...}.at(static_cast<std::size_t>(value));
}

}  // namespace

std::string_view name_of(Status status) {
  return nth_name(status, "skipped", "pass", "expected", "unexpected-pass", "fail", "error");
}

std::string_view name_of(Pattern pattern) {
  return nth_name(pattern, "logic", "noise", "boundary", "clock", "lag", "sign", "missing", "choice",
                  "version", "defect");
}

std::string_view name_of(EventFault fault) {
  return nth_name(fault, "none", "missing", "extra", "moved", "reordered", "details");
}

std::string_view name_of(Trouble trouble) {
  return nth_name(trouble, "none", "crash", "timeout", "protocol", "refused", "unsupported", "missing-group",
                  "inconsistent", "catalog");
}

std::string_view name_of(Change change) {
  return nth_name(change, "none", "fixed", "new", "worse", "better");
}

bool ScenarioVerdict::was_answered() const {
  const bool broke_off =
      trouble == Trouble::crash || trouble == Trouble::timeout || trouble == Trouble::protocol;
  return frames > 0 || (failed() && !broke_off);
}

Status AssetVerdict::status() const {
  Status worst = error.empty() ? Status::skipped : Status::error;
  for (const ScenarioVerdict& scenario : scenarios) worst = std::max(worst, scenario.status);
  return worst;
}

Tally AssetVerdict::tally() const {
  Tally total;
  for (const ScenarioVerdict& scenario : scenarios) total += scenario.tally;
  return total;
}

void Summary::add(const ScenarioVerdict& scenario) {
  const std::array counters{&skipped, &passed, &expected, &unexpected_passes, &failed, &errors};
  ++scenarios;
  ++*counters.at(static_cast<std::size_t>(scenario.status));
  frames += scenario.frames;
  frames_not_compared += scenario.frames_not_compared;
  tally += scenario.tally;
}

bool Summary::compared_nothing() const {
  return !is_shard && skipped > 0 && passed + unexpected_passes + failed + tally.values + tally.events == 0;
}

int Summary::exit_status() const {
  if (errors > 0 || compared_nothing()) return 2;
  return failed + unexpected_passes > 0 ? 1 : 0;
}

Summary RunVerdict::summary() const {
  Summary total = unlisted.summary;
  total.is_shard = shard.count > 1;
  total.assets += assets.size();
  for (const AssetVerdict& asset : assets) {
    if (!asset.error.empty()) ++total.errors;
    for (const ScenarioVerdict& scenario : asset.scenarios) total.add(scenario);
  }
  return total;
}

}  // namespace rigproof::diff
