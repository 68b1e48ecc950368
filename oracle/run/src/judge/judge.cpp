#include "judge/judge.h"

#include <fmt/core.h>

#include "common/glob.h"
#include "common/shell.h"
#include "judge/earlier_version.h"
#include "judge/expected_frames.h"
#include "judge/lockstep.h"
#include "judge/unseen_features.h"
#include "outside/parents_witness.h"
#include "rigproof/support/wording.h"
#include "run/outside_format.h"

namespace rigproof::run {
namespace {

std::string reproducing_command(const AssetPlan& plan, const Job& job, const Settings& settings) {
  std::string command =
      "rigproof check " + shell_quoted(job.source.empty() ? plan.verdict.path : job.source.generic_string());
  const auto add = [&](std::string_view flag, const std::string& value) {
    command += fmt::format(" {}{}{}", flag, value.starts_with('-') ? '=' : ' ', shell_quoted(value));
  };
  if (job.source.empty()) {
    // Scenario files may be what pairs the asset with its atlases.
    for (const auto& file : plan.pairing_files) command += " " + shell_quoted(file.generic_string());
    add("--filter", glob_for(job.scenario.name));
  }
  if (plan.format == settings.outside.get()) {
    add("--assets", settings.outside->glob_that_claims(plan.verdict.path));
    if (!settings.outside->command().empty()) add("--reference-port", settings.outside->command());
  }
  if (!settings.port.empty()) add("--port", settings.port);
  if (!settings.actual.empty()) add("--actual", settings.actual.generic_string());
  if (!settings.traces.empty()) add("--traces", settings.traces.generic_string());
  if (const auto chosen = settings.references.find(plan.verdict.format);
      chosen != settings.references.end()) {
    add("--reference", chosen->first + "=" + chosen->second);
  }
  if (settings.tolerance.name != Settings().tolerance.name) add("--tolerance", settings.tolerance.name);
  if (!settings.required.empty() && settings.required != Settings().required)
    add("--fields", join(settings.required, ","));
  if (settings.nearest_filtering) add("--filtering", "nearest");
  if (settings.position_tolerance > 0)
    add("--position-tolerance", fmt::format("{}", settings.position_tolerance));
  if (!settings.ignored.empty()) add("--ignore", join(settings.ignored, ","));
  // By itself, a scenario would pass `either` with a defect that the rest of the run rules out.
  const bool is_polled = settings.judge == Judge::either;
  if (settings.judge != Judge::reference) add("--judge", is_polled ? "reference" : "intended");
  std::vector<std::string> waived;
  for (const diff::Defect& defect : plan.format->info().defects) {
    if (settings.flipped.contains(defect.name) && (settings.judge != Judge::intended || defect.is_choice))
      waived.emplace_back(defect.name);
  }
  if (!waived.empty()) add("--waive", join(waived, ","));
  if (!settings.defects) add("--defects", "off");
  if (job.boundary && settings.boundaries) add("--boundaries", "on");
  if (settings.timeout_seconds != Settings().timeout_seconds)
    add("--timeout", fmt::format("{}", settings.timeout_seconds));
  return settings.allow_missing_atlas ? command + " --allow-missing-atlas" : command;
}

void label_reference(const Reference& reference, diff::ScenarioVerdict& verdict) {
  const auto* recorded = std::get_if<RecordedReference>(&reference);
  const bool is_native = std::holds_alternative<NativeReference>(reference);
  verdict.native_reference = is_native || (recorded != nullptr && recorded->by_native);
  if (verdict.reference.empty()) return;
  if (recorded != nullptr) verdict.reference = "a recording of " + verdict.reference;
  if (verdict.native_reference) {
    verdict.reference += is_native ? " (our native runtime is the yardstick, not the format's reference)"
                                   : native_recording_label;
  }
}

void play_both_sides(const JobSources& sources, diff::ScenarioVerdict& verdict) {
  const Settings& settings = sources.settings;
  PictureJudge* pictures = sources.pictures();
  const ExpectedFrames expected = expected_frames(sources);
  verdict.unconfirmed = expected.is_unconfirmed;
  if (expected.is_unconfirmed && settings.judge == Judge::intended) {
    verdict.message =
        "meets a defect of the reference, and the intended values are not known: with the defects on, our "
        "runtime does not agree with the reference here";
    return;
  }
  const auto native =
      sources.native(settings.tests_native() ? sources.own_switches() : expected.flipped, expected.flipped);
  const auto outsider = settings.tests_native() ? nullptr : sources.outsider();
  // Playing without some of the content, ours would blame what it does know.
  const bool can_explain =
      sources.worker.load(*sources.plan.format, sources.job.files())->report.unread.empty();
  const scenarios::Parents& parents = sources.plan.catalog.parents_in(sources.job.scenario.rig.value_or(""));
  const ParentsWitness described(parents);
  const auto witness = [&]() -> const diff::Witness* {
    if (!outsider || (can_explain && native->follow())) return native.get();
    return parents.empty() ? nullptr : &described;
  };
  Match match = sources.match(*expected.frames, outsider ? *outsider : *native);
  match.actual_name = outsider ? "the port" : "our runtime";
  match.witness = witness;
  match.pictures = pictures;
  run_lockstep(match, verdict);
  if (verdict.trouble == diff::Trouble::unsupported) native->final_coverage();
  verdict.features.assign(native->coverage().features.begin(), native->coverage().features.end());
  verdict.unseen_features = unseen_features(sources, expected.flipped, verdict);
  for (const diff::SwitchMet& met : native->switches_met()) {
    if (!met.is_choice) verdict.defects.push_back(met.name);
  }
  std::sort(verdict.defects.begin(), verdict.defects.end());
  label_reference(sources.job.reference, verdict);
  if (expected.are_ours) {
    verdict.native_reference = true;
    verdict.reference = std::string(stand_in_label) + verdict.reference;
  }
  for (const diff::Feature& feature : sources.plan.format->info().features) {
    const bool is_pictured =
        trace::holder_of(feature.group) == "slots" && trace::contains(verdict.compared, trace::pixels_group);
    const bool is_unseen = !is_pictured && !verdict.compared.empty() &&
                           trace::contains(verdict.features, feature.name) &&
                           trace::contains(verdict.not_compared, feature.group);
    if (is_unseen && !trace::contains(verdict.unseen_groups, feature.group))
      verdict.unseen_groups.emplace_back(feature.group);
  }
}

}  // namespace

diff::ScenarioVerdict judge(const JobSources& sources) {
  const Job& job = sources.job;
  diff::ScenarioVerdict verdict{.name = job.scenario.name,
                                .index = job.index,
                                .status = diff::Status::error,
                                .boundary = job.boundary,
                                .message = job.error};
  verdict.reproduce = reproducing_command(sources.plan, job, sources.settings);
  if (!job.disagreement.empty()) {
    verdict.status = diff::Status::fail;
    verdict.trouble = diff::Trouble::catalog;
    verdict.message = job.disagreement;
  }
  if (!job.error.empty() || !job.disagreement.empty()) return verdict;

  HangWatch& watch = sources.worker.port_watch();
  try {
    if (const auto lacking = sources.lacking(); !lacking.empty()) {
      verdict.status = diff::Status::skipped;
      verdict.message = "needs " + join(lacking, ", ");
      return verdict;
    }
    if (watch.has_given_up()) {
      verdict.message = "was not played: rigproof gave up, as the port hangs on everything";
      return verdict;
    }
    play_both_sides(sources, verdict);
    if (verdict.trouble == diff::Trouble::timeout) {
      if (!sources.settings.port.empty()) watch.note_timeout();
    } else if (verdict.status != diff::Status::error) {
      watch.note_answer();
    }
  } catch (const std::exception& error) {
    verdict.status = diff::Status::error;
    verdict.message = error.what();
    return verdict;
  }
  if (verdict.status == diff::Status::error && !job.source.empty())
    verdict.message.insert(0, job.source.string() + ": ");
  const auto* live = std::get_if<LiveReference>(&job.reference);
  if (verdict.status == diff::Status::error && live != nullptr) {
    verdict.standard_error = sources.worker.reference(live->command).standard_error();
  } else if (verdict.status == diff::Status::fail && !sources.settings.port.empty()) {
    verdict.standard_error = sources.worker.port().standard_error();
  }
  mark_version_changes(sources, verdict);
  return verdict;
}

}  // namespace rigproof::run
