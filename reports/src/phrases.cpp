#include "phrases.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "caveats.h"
#include "common/json_text.h"
#include "rigproof/support/wording.h"

namespace rigproof::reports {
namespace {

using diff::Status;

std::string value_words(const json::Value& value) {
  if (value.is_null()) return "nothing";
  if (value.is_number()) return fmt::format("{}", value.get<double>());
  return value.is_string() ? json::string_of(value) : json::to_text(value);
}

/// With as many digits as it takes to tell the two apart.
std::pair<std::string, std::string> both_values(const diff::Difference& difference) {
  if (difference.expected.is_number() && difference.actual.is_number()) {
    for (const int digits : {7, 11}) {
      const auto shown = [&](const json::Value& value) {
        return fmt::format("{:.{}g}", value.get<double>(), digits);
      };
      if (shown(difference.expected) != shown(difference.actual))
        return {shown(difference.expected), shown(difference.actual)};
    }
  }
  return {value_words(difference.expected), value_words(difference.actual)};
}

std::string usage_words(double usage) {
  if (!std::isfinite(usage)) return "beyond the tolerance";
  if (usage > 1)
    return fmt::format("{} times the tolerance",
                       usage < 100 ? fmt::format("{:.3g}", usage) : fmt::format("{:.2g}", usage));
  return usage > 0 && usage < 0.001 ? "under 0.1% of the tolerance"
                                    : fmt::format("{:.1f}% of the tolerance", 100 * usage);
}

}  // namespace

std::string headline(const diff::RunVerdict& run) {
  const diff::Summary summary = run.summary();
  std::vector<std::string> parts;
  if (summary.failed > 0) {
    const auto causes = std::count_if(run.causes.begin(), run.causes.end(),
                                      [](const auto& cause) { return cause.failures > 0; });
    parts.push_back(counted(summary.failed, "failure") + ", " +
                    counted(static_cast<std::size_t>(causes), "cause"));
  }
  std::size_t refused = 0;
  each_scenario(run, [&](const auto& scenario) {
    refused += scenario.status == Status::fail && is_refused(scenario) ? 1 : 0;
  });
  if (refused > 0) {
    parts.push_back(refused == summary.failed
                        ? "all refused as unsupported, none for a wrong value"
                        : with_commas(refused) + " refused as unsupported, not for a wrong value");
  }
  std::size_t worse = 0;
  each_scenario(run, [&](const auto& scenario) { worse += scenario.worse_than_listed.empty() ? 0 : 1; });
  if (worse > 0) parts.push_back(with_commas(worse) + " worse than listed");
  if (summary.compared_nothing()) parts.emplace_back("The run compared nothing");
  if (summary.unexpected_passes > 0)
    parts.push_back(with_commas(summary.unexpected_passes) + " passed unexpectedly");
  if (summary.errors > 0) parts.push_back(with_commas(summary.errors) + " could not be judged");
  if (summary.expected > 0) parts.push_back(with_commas(summary.expected) + " failed as expected");
  if (summary.skipped > 0) parts.push_back(with_commas(summary.skipped) + " skipped");
  if (!parts.empty())
    return fmt::format("{}; {} of {} passed", join(parts, "; "), with_commas(summary.passed),
                       counted(summary.scenarios, "scenario"));
  if (summary.scenarios == 0) return "This shard has no scenario";
  return summary.scenarios == 1 ? "The scenario passed"
                                : fmt::format("All {} scenarios passed", with_commas(summary.scenarios));
}

std::string totals(const diff::RunVerdict& run) {
  const diff::Summary summary = run.summary();
  if (summary.frames == 0) return counted(summary.assets, "asset") + "; no frame was compared";
  const diff::Tally& tally = summary.tally;
  // Rounded down, so that 100% means all.
  const double identical = std::floor(1e4 * static_cast<double>(tally.identical) /
                                      static_cast<double>(std::max<std::size_t>(tally.values, 1))) /
                           100;
  std::set<std::string> tolerances;
  each_scenario(run, [&](const diff::ScenarioVerdict& scenario) {
    if (!scenario.tolerance.empty()) tolerances.insert(scenario.tolerance);
  });
  return fmt::format(
      "{}, {}, {}{} and {} compared at {}; {}", counted(summary.assets, "asset"),
      counted(summary.frames, "frame"), counted(tally.values, "value"),
      tally.values > 0 ? fmt::format(" ({}% identical)", identical) : "", counted(tally.events, "event"),
      tolerances.empty() ? run.tolerance : join(std::vector(tolerances.begin(), tolerances.end()), " and "),
      worst_error(tally));
}

std::string worst_error(const diff::Tally& tally) {
  if (tally.values == 0) return "no value compared";
  if (tally.max_error == 0 && tally.max_usage > 0) return "worst picture at " + usage_words(tally.max_usage);
  if (tally.max_error == 0) return "worst error 0";
  return fmt::format("worst error {:.2g} ({})", tally.max_error, usage_words(tally.max_usage));
}

std::string reach_of(const diff::Cause& cause) {
  const std::string expected = cause.expected > 0 ? " and " + with_commas(cause.expected) + " expected" : "";
  return counted(cause.failures, "failure") + expected + " in " + counted(cause.assets, "asset");
}

std::string precedence_of(const diff::RunVerdict& run, const diff::Cause& cause) {
  const auto leader = std::ranges::find(run.causes, cause.after, &diff::Cause::id);
  if (cause.after.empty() || leader == run.causes.end()) return {};
  return fmt::format("It appears only together with cause {}: fix that one first.",
                     leader - run.causes.begin() + 1);
}

std::string describe(const diff::Difference& difference) {
  const diff::Subject& subject = difference.subject;
  if (subject.kind == "pixels" && difference.actual.is_number()) {
    const auto count = static_cast<std::size_t>(difference.actual.get<double>());
    return fmt::format("frame {}, pixels{}: {} {} wrong", difference.frame,
                       subject.name.empty() ? "" : " of \"" + subject.name + "\"", with_commas(count),
                       count == 1 ? "is" : "are");
  }
  std::string thing = subject.kind == "order" ? "draw order" : subject.kind;
  if (subject.kind != "order" && subject.kind != "event" && !subject.name.empty())
    thing += " \"" + subject.name + "\"";
  if (!difference.component.empty()) thing += " " + difference.component;
  const auto [expected, actual] = both_values(difference);
  const std::string excess = difference.usage > 0 && std::isfinite(difference.usage)
                                 ? " (" + usage_words(difference.usage) + ")"
                                 : "";
  return fmt::format("frame {}, {}: expected {}, actual {}{}", difference.frame, thing, expected, actual,
                     excess);
}

std::string gist_of(const diff::ScenarioVerdict& scenario) {
  if (scenario.status == Status::unexpected_pass) return "passes, but is listed as a known failure";
  if (!scenario.worse_than_listed.empty()) {
    return "worse than listed: " + join(scenario.worse_than_listed, ", ") +
           (scenario.message.empty() ? "" : "; " + scenario.message);
  }
  if (scenario.findings.empty()) return scenario.message;
  return describe(scenario.findings.front().origin) +
         (scenario.message.empty() ? "" : "; then " + scenario.message);
}

std::vector<std::string> account_of(const diff::Finding& finding) {
  constexpr std::size_t max_suspects = 3;
  std::vector<std::string> lines{describe(finding.origin)};
  // The note of a picture is its cause's hint.
  if (finding.origin.group != "pixels")
    lines.push_back("class: " + std::string(name_of(finding.pattern)) +
                    (finding.note.empty() ? "" : " (" + finding.note + ")"));
  for (std::size_t i = 0; i < std::min(finding.suspects.size(), max_suspects); ++i) {
    const diff::Suspect& suspect = finding.suspects[i];
    const std::string& why = suspect.detail.empty() ? suspect.experiment : suspect.detail;
    lines.push_back(fmt::format("suspect {}: {}{}", i + 1, suspect.feature, why.empty() ? "" : ": " + why));
  }
  for (const diff::Fact& fact : finding.facts) lines.push_back(fact.label + ": " + fact.value);
  return lines;
}

std::vector<std::string> example_of(const diff::RunVerdict& run, std::size_t cause) {
  const diff::Cause& chosen = run.causes[cause];
  const diff::ScenarioVerdict& scenario = run.assets[chosen.example_asset].scenarios[chosen.example_scenario];
  for (const diff::Finding& finding : scenario.findings) {
    if (finding.cause == cause) return account_of(finding);
  }
  return {scenario.message};
}

std::string feature_status(const diff::FeatureRow& row) {
  return row.failed > 0         ? "failed"
         : row.passed > 0       ? "passed"
         : row.inconclusive > 0 ? "inconclusive"
         : row.refused > 0      ? "refused"
                                : "never exercised";
}

}  // namespace rigproof::reports
