#include "judge/earlier_version.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/lockstep.h"

namespace rigproof::run {
namespace {

diff::ScenarioVerdict compare_versions(const JobSources& sources, trace::FrameSource& expected,
                                       trace::FrameSource& actual, bool with_witness) {
  const auto native = with_witness ? sources.native() : nullptr;
  Match match = sources.match(expected, actual);
  match.witness = [&]() -> const diff::Witness* {
    return native && native->follow() ? native.get() : nullptr;
  };
  diff::ScenarioVerdict verdict;
  run_lockstep(match, verdict);
  return verdict;
}

bool was_compared_whole(const diff::ScenarioVerdict& verdict) {
  return verdict.status != diff::Status::error && verdict.trouble == diff::Trouble::none;
}

/// Whether the group of `origin` has gone wrong by its frame.
bool differs_by(const diff::ScenarioVerdict& verdict, const diff::Difference& origin) {
  const auto in_symptom = [&](const diff::Symptom& symptom) {
    return symptom.frame <= origin.frame && symptom.kind.substr(0, symptom.kind.find('/')) == origin.group;
  };
  const auto in_finding = [&](const diff::Finding& finding) {
    return finding.origin.frame <= origin.frame && finding.origin.group == origin.group;
  };
  return std::any_of(verdict.symptoms.begin(), verdict.symptoms.end(), in_symptom) ||
         std::any_of(verdict.findings.begin(), verdict.findings.end(), in_finding);
}

void mark(diff::Finding& finding, const ReferenceVersion& earlier, const ReferenceVersion& latest) {
  const std::string words =
      fmt::format("changed in {}: {} gives the port's value", latest.name, earlier.name);
  // A defect has a name and a remedy of its own.
  if (finding.pattern == diff::Pattern::defect) {
    finding.note += "; " + words;
    return;
  }
  finding.pattern = diff::Pattern::version;
  finding.note = words;
  finding.lag = 0;
}

}  // namespace

void mark_version_changes(const JobSources& sources, diff::ScenarioVerdict& verdict) {
  const auto& versions = sources.plan.format->info().reference_versions;
  const auto is_of_pixels = [](const diff::Finding& one) { return one.origin.group == trace::pixels_group; };
  if (versions.size() < 2 || sources.settings.tests_native() ||
      std::ranges::all_of(verdict.findings, is_of_pixels) || !was_compared_whole(verdict) ||
      verdict.reference.find(versions.back().producer) == std::string::npos)
    return;
  // A build that reads more than the default one is of another version, whatever it calls itself.
  if (!sources.plan.scope.reads.empty()) return;
  const ReferenceVersion& earlier = versions[versions.size() - 2];
  try {
    const auto command = sources.plan.format->reference_command(earlier.name);
    if (!command) return;
    const auto play = [&](const std::string& driver) {
      return sources.worker.reference(driver).play(sources.reference_request(), sources.job.files(),
                                                   sources.job.scenario.frames(), false);
    };
    const auto* live = std::get_if<LiveReference>(&sources.job.reference);
    const diff::ScenarioVerdict change = compare_versions(
        sources, *(live != nullptr ? play(live->command) : sources.reference()), *play(*command), false);
    const auto has_changed = [&](const diff::Finding& finding) { return differs_by(change, finding.origin); };
    if (!was_compared_whole(change) ||
        std::none_of(verdict.findings.begin(), verdict.findings.end(), has_changed))
      return;
    // The witness sets how much rounding is allowed for, as it did in the verdict.
    const diff::ScenarioVerdict port = compare_versions(sources, *play(*command), *sources.outsider(), true);
    if (!was_compared_whole(port)) return;
    for (diff::Finding& finding : verdict.findings) {
      if (has_changed(finding) && !differs_by(port, finding.origin)) mark(finding, earlier, versions.back());
    }
  } catch (const std::exception&) {
    return;  // Such as no Node beside recordings. The verdict stands without the hint.
  }
}

}  // namespace rigproof::run
