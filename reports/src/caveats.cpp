#include "caveats.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "diff/tolerance.h"
#include "phrases.h"
#include "rigproof/support/listing.h"
#include "rigproof/support/wording.h"
#include "trace/groups.h"

namespace rigproof::reports {
namespace {

using Lines = std::vector<std::string>;

void add_new_words(const trace::Fields& words, trace::Fields& list) {
  for (const std::string& word : words) {
    if (!trace::contains(list, word)) list.push_back(word);
  }
}

void add_settings(const diff::RunVerdict& run, Lines& lines) {
  if (run.shard.count > 1)
    lines.push_back(fmt::format("This is shard {}/{}; `rigproof merge` gives the whole run.", run.shard.index,
                                run.shard.count));
  if (!run.unmatched_filters.empty())
    lines.push_back("No scenario matches --filter " + join(run.unmatched_filters, " or ") + ".");
  constexpr double colour_step = 1.0 / 255;
  if (diff::Tolerance::parse(run.tolerance).color.absolute >= colour_step) {
    lines.push_back(
        fmt::format("Warning: --tolerance {0} lets every number be off by {0}, also colours and uvs, which "
                    "run from 0 to 1, "
                    "and rotations. If you mean pixels, use --position-tolerance {0}.",
                    run.tolerance));
  }
  if (run.position_tolerance > 0)
    lines.push_back(
        fmt::format("Positions may be off by {} (--position-tolerance).", run.position_tolerance));
}

void add_groups_not_compared(const diff::RunVerdict& run, Lines& lines) {
  if (!run.ignored.empty()) lines.push_back("Ignored, and so not compared: " + join(run.ignored, ", ") + ".");
  constexpr std::string_view of_pictures = "pixels:";
  Lines one_sided;
  Lines not_drawn;
  for (const std::string& word : groups_not_compared(run)) {
    if (trace::is_ignored(word, run.ignored)) continue;
    word.starts_with(of_pictures) ? not_drawn.push_back(word.substr(of_pictures.size()))
                                  : one_sided.push_back(word);
  }
  if (!one_sided.empty())
    lines.push_back("Groups not compared, because only one side writes them: " + join(one_sided, ", ") + ".");
  if (!not_drawn.empty()) lines.push_back("Not compared in pictures: " + join(not_drawn, ", ") + ".");
}

void add_scenarios_not_compared(const diff::RunVerdict& run, Lines& lines) {
  if (!run.without.empty())
    lines.push_back(
        "Scenarios are skipped if they need what the port is without: " + join(run.without, ", ") + ".");
  std::map<std::string_view, std::size_t> by_reason;
  each_scenario(run, [&](const diff::ScenarioVerdict& scenario) {
    if (scenario.status == diff::Status::skipped) ++by_reason["skipped"];
    if (scenario.status == diff::Status::error) ++by_reason["not judged"];
    if (scenario.trouble == diff::Trouble::none || !scenario.failed()) return;
    ++by_reason[scenario.trouble == diff::Trouble::unsupported ? "refused as unsupported" : "broken off"];
  });
  Lines parts;
  for (const auto& [reason, count] : by_reason)
    parts.push_back(fmt::format("{} {}", with_commas(count), reason));
  if (!parts.empty()) lines.push_back("Scenarios not compared to their end: " + join(parts, ", ") + ".");
  const auto unread =
      std::ranges::count_if(run.assets, [](const auto& asset) { return !asset.error.empty(); });
  if (unread > 0)
    lines.push_back(counted(static_cast<std::size_t>(unread), "asset") + " not compared at all.");
  std::size_t left_out = 0;
  for (const diff::AssetVerdict& asset : run.assets) left_out += asset.boundaries_left_out;
  if (left_out > 0) {
    lines.push_back(
        counted(left_out, "boundary scenario") +
        " not compared: rounding decides a frame that lands on a key (--boundaries on plays them).");
  }
}

std::string port_defects_sentence(const diff::RunVerdict& run) {
  std::set<std::string> contradicted;
  each_scenario(run, [&](const diff::ScenarioVerdict& scenario) {
    for (const diff::Finding& finding : scenario.findings) {
      if (finding.pattern == diff::Pattern::defect && !finding.suspects.empty())
        contradicted.insert(finding.suspects.front().feature);
    }
  });
  Lines has;
  Lines lacks;
  Lines mixed;
  for (const diff::PortDefect& defect : run.port_defects)
    (contradicted.contains(defect.name) ? mixed : defect.present ? has : lacks).push_back(defect.name);
  const auto list = [](const Lines& names) { return names.empty() ? "none" : join(names, ", "); };
  return fmt::format(
      "Of the reference's defects that showed in this run, the runtime under test has: {}. It is free of: "
      "{}.{}",
      list(has), list(lacks), mixed.empty() ? "" : " It has only in part: " + list(mixed) + ".");
}

void add_judge(const diff::RunVerdict& run, Lines& lines) {
  if (run.judge == "intended")
    lines.emplace_back("Where the reference has a known defect, the value without it was expected.");
  if (!run.port_defects.empty()) lines.push_back(port_defects_sentence(run));
  if (!run.waived.empty())
    lines.push_back("Waived, so expected to differ from the reference: " + join(run.waived, ", ") + ".");
  std::size_t unconfirmed = 0;
  each_scenario(
      run, [&](const auto& scenario) { unconfirmed += scenario.unconfirmed && scenario.frames > 0 ? 1 : 0; });
  if (unconfirmed > 0) {
    lines.push_back(counted(unconfirmed, "scenario") +
                    " held to the reference's own values, defects included, because our runtime does not "
                    "agree with it there.");
  }
}

void add_yardsticks(const diff::RunVerdict& run, Lines& lines) {
  std::map<std::string, std::size_t> yardsticks;
  std::map<std::string, bool> has_independent;
  for (const ReferenceUse& use : references_used(run)) {
    if (!use.is_independent && use.compared > 0) yardsticks[use.reference] += use.compared;
    has_independent[use.format] |= use.is_independent;
  }
  // The cases that a search does not list had the same yardstick, if all that it lists had.
  const bool is_for_all = yardsticks.size() == 1 && run.judge.empty() && run.waived.empty();
  const std::size_t unlisted = is_for_all ? run.unlisted.summary.scenarios - run.unlisted.summary.skipped : 0;
  for (const auto& [reference, count] : yardsticks)
    lines.push_back(counted(count + unlisted, "scenario") + " compared with " + reference + ".");
  for (const auto& [format, has_one] : has_independent) {
    if (!has_one && !format.empty())
      lines.push_back("No " + format + " scenario here had an independent reference.");
  }
}

void add_changes(const diff::RunVerdict& run, Lines& lines) {
  if (!run.has_baseline) return;
  Lines counts;
  Lines lists;
  for (const auto& [change, names] : changed_scenarios(run)) {
    counts.push_back(fmt::format("{} {}", with_commas(names.size()), name_of(change)));
    if (!names.empty())
      lists.push_back(fmt::format("Since the baseline, {}: {}.", name_of(change), first_few(names)));
  }
  lines.push_back("Changes since the baseline: " + join(counts, ", ") + ".");
  lines.insert(lines.end(), lists.begin(), lists.end());
}

void add_gaps(const diff::AssetVerdict& asset, Lines& lines) {
  std::map<std::string, Lines> names_by_gap;
  for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
    if (scenario.status == diff::Status::skipped) {
      names_by_gap["skipped: " + scenario.message].push_back(scenario.name);
      continue;
    }
    // Nearly every scenario exercises the core groups, so those are named once for the asset.
    trace::Fields groups = scenario.unseen_groups;
    std::erase_if(groups,
                  [](const std::string& word) { return trace::contains(trace::core_fields(), word); });
    if (scenario.passed() && !groups.empty())
      names_by_gap["not compared: " + join(groups, ", ") + ", which it exercises"].push_back(scenario.name);
  }
  constexpr std::size_t max_named = 3;
  for (const auto& [gap, names] : names_by_gap) lines.push_back(first_few(names, max_named) + ": " + gap);
}

}  // namespace

trace::Fields groups_not_compared(const diff::RunVerdict& run) {
  trace::Fields words;
  each_scenario(run, [&](const diff::ScenarioVerdict& scenario) {
    if (!scenario.compared.empty()) add_new_words(scenario.not_compared, words);
  });
  return words;
}

std::map<diff::Change, Lines> changed_scenarios(const diff::RunVerdict& run) {
  using enum diff::Change;
  std::map<diff::Change, Lines> names{{fixed, {}}, {newly_failing, {}}, {worse, {}}, {better, {}}};
  for (const diff::AssetVerdict& asset : run.assets) {
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (scenario.change != none) names[scenario.change].push_back(asset.asset + ":" + scenario.name);
    }
  }
  return names;
}

std::vector<ReferenceUse> references_used(const diff::RunVerdict& run) {
  std::map<std::pair<std::string_view, std::string_view>, ReferenceUse> by_name;
  for (const diff::AssetVerdict& asset : run.assets) {
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (scenario.reference.empty()) continue;
      ReferenceUse& use = by_name[{asset.format, scenario.reference}];
      if (use.scenarios++ == 0) use = {asset.format, scenario.reference, !scenario.native_reference, 1};
      use.compared += scenario.frames > 0 ? 1 : 0;
    }
  }
  std::vector<ReferenceUse> uses;
  uses.reserve(by_name.size());
  for (auto& [name, use] : by_name) uses.push_back(std::move(use));
  return uses;
}

bool is_refused(const diff::ScenarioVerdict& scenario) {
  return scenario.failed() && scenario.trouble == diff::Trouble::unsupported && scenario.findings.empty();
}

std::set<std::size_t> causes_behind(const diff::ScenarioVerdict& scenario) {
  std::set<std::size_t> causes;
  for (const diff::Finding& finding : scenario.findings) {
    if (finding.cause) causes.insert(*finding.cause);
  }
  if (scenario.trouble_cause) causes.insert(*scenario.trouble_cause);
  return causes;
}

Lines not_compared(const diff::RunVerdict& run) {
  Lines lines;
  add_groups_not_compared(run, lines);
  if (const std::size_t frames = run.summary().frames_not_compared; frames > 0) {
    lines.push_back(counted(frames, "frame") + " not compared: " +
                    (run.required == trace::Fields{"pixels"}
                         ? "only a few telling frames of each scenario are drawn."
                         : "the reference has only samples."));
  }
  add_scenarios_not_compared(run, lines);
  std::size_t set_aside = 0;
  for (const char* key : {"ill_conditioned", "unsupported"}) {
    if (const json::Value* count = json::member(run.search, key))
      set_aside += static_cast<std::size_t>(count->get<double>());
  }
  if (set_aside > 0)
    lines.push_back("Set aside, and not compared: " + counted(set_aside, "generated case") + ".");
  return lines;
}

Lines caveats(const diff::RunVerdict& run) {
  Lines lines;
  add_settings(run, lines);
  std::ranges::move(not_compared(run), std::back_inserter(lines));
  add_judge(run, lines);
  add_yardsticks(run, lines);
  lines.insert(lines.end(), run.remarks.begin(), run.remarks.end());
  add_changes(run, lines);
  return lines;
}

Lines defects_met(const diff::AssetVerdict& asset) {
  std::set<std::string> names;
  for (const diff::ScenarioVerdict& scenario : asset.scenarios)
    names.insert(scenario.defects.begin(), scenario.defects.end());
  return {names.begin(), names.end()};
}

trace::Fields unseen_groups(const diff::AssetVerdict& asset) {
  trace::Fields words;
  for (const diff::ScenarioVerdict& scenario : asset.scenarios) add_new_words(scenario.unseen_groups, words);
  return words;
}

Lines remarks_on(const diff::AssetVerdict& asset) {
  constexpr std::size_t max_warnings = 5;
  Lines lines;
  add_gaps(asset, lines);
  for (const std::string& note : asset.notes) lines.push_back("note: " + note);
  if (const auto defects = defects_met(asset); !defects.empty()) {
    lines.push_back("note: it meets a known defect of the reference: " + join(defects, ", "));
  }
  if (const std::size_t count = asset.tally().non_finite; count > 0) {
    lines.push_back("warning: " + counted(count, "non-finite value") +
                    " (NaN or infinity), the same on both sides");
  }
  for (std::size_t i = 0; i < std::min(asset.warnings.size(), max_warnings); ++i)
    lines.push_back("warning: " + asset.warnings[i]);
  if (asset.warnings.size() > max_warnings) {
    lines.push_back(fmt::format("warning: {} more in report.json", asset.warnings.size() - max_warnings));
  }
  return lines;
}

}  // namespace rigproof::reports
