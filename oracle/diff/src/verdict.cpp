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
  return nth_name(status, "pass", "expected", "unexpected-pass", "fail", "error");
}

std::string_view name_of(Pattern pattern) {
  return nth_name(pattern, "logic", "noise", "boundary", "lag", "sign", "missing", "defect");
}

std::string_view name_of(EventFault fault) {
  return nth_name(fault, "none", "missing", "extra", "moved", "reordered", "details");
}

std::string_view name_of(Trouble trouble) {
  return nth_name(trouble, "none", "crash", "timeout", "protocol", "refused", "unsupported", "missing-group",
                  "catalog");
}

Status AssetVerdict::status() const {
  Status worst = error.empty() ? Status::pass : Status::error;
  for (const ScenarioVerdict& scenario : scenarios) worst = std::max(worst, scenario.status);
  return worst;
}

Tally AssetVerdict::tally() const {
  Tally total;
  for (const ScenarioVerdict& scenario : scenarios) total += scenario.tally;
  return total;
}

void Summary::add(const ScenarioVerdict& scenario) {
  const std::array counters{&passed, &expected, &unexpected_passes, &failed, &errors};
  ++scenarios;
  ++*counters.at(static_cast<std::size_t>(scenario.status));
  frames += scenario.frames;
  frames_not_compared += scenario.frames_not_compared;
  tally += scenario.tally;
}

Summary RunVerdict::summary() const {
  Summary total = unlisted.summary;
  total.assets += assets.size();
  for (const AssetVerdict& asset : assets) {
    if (!asset.error.empty()) ++total.errors;
    for (const ScenarioVerdict& scenario : asset.scenarios) total.add(scenario);
  }
  return total;
}

}  // namespace rigproof::diff
