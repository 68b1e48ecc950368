#include "diff/symptoms.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace rigproof::diff {
namespace {

/// Covers the three digits to which a list rounds, and rounding that differs between machines.
constexpr double error_margin = 1.25;

bool lacks_symptoms(const ScenarioVerdict& scenario) {
  return scenario.symptoms.empty() && !scenario.wrong_groups.empty();
}

/// What every report knows, with or without symptoms.
std::vector<Symptom> rough_symptoms_of(const ScenarioVerdict& scenario) {
  const std::size_t frame = scenario.findings.empty() ? 0 : scenario.findings.front().origin.frame;
  std::vector<Symptom> symptoms;
  for (const std::string& group : scenario.wrong_groups)
    symptoms.push_back({group, frame, frame, std::min(scenario.tally.max_error, 1e300)});
  return symptoms;
}

void add_trouble(const ScenarioVerdict& scenario, std::vector<Symptom>& symptoms) {
  if (scenario.trouble == Trouble::none) return;
  // How far a port gets before its time is up depends on the machine.
  const std::size_t frame = scenario.trouble == Trouble::timeout ? 0 : scenario.frames;
  symptoms.push_back({std::string(name_of(scenario.trouble)), frame, frame});
}

Change change_between_failures(const ScenarioVerdict& before, const ScenarioVerdict& now) {
  const bool is_rough = lacks_symptoms(before) || lacks_symptoms(now);
  const auto measured = [&](const ScenarioVerdict& scenario) {
    std::vector<Symptom> symptoms = is_rough ? rough_symptoms_of(scenario) : scenario.symptoms;
    add_trouble(scenario, symptoms);
    return symptoms;
  };
  if (!beyond(measured(before), measured(now)).empty()) return Change::worse;
  return beyond(measured(now), measured(before)).empty() ? Change::none : Change::better;
}

Change change_between(const ScenarioVerdict* before, const ScenarioVerdict& now) {
  if (before == nullptr || !before->failed()) return now.failed() ? Change::newly_failing : Change::none;
  if (now.failed()) return change_between_failures(*before, now);
  return now.passed() ? Change::fixed : Change::none;
}

}  // namespace

std::vector<Symptom> symptoms_of(const ScenarioVerdict& scenario) {
  std::vector<Symptom> symptoms = lacks_symptoms(scenario) ? rough_symptoms_of(scenario) : scenario.symptoms;
  add_trouble(scenario, symptoms);
  return symptoms;
}

std::vector<std::string> beyond(std::span<const Symptom> bounds, std::span<const Symptom> symptoms) {
  std::vector<std::string> phrases;
  for (const Symptom& symptom : symptoms) {
    const auto bound = std::find_if(bounds.begin(), bounds.end(),
                                    [&](const Symptom& other) { return other.kind == symptom.kind; });
    if (bound == bounds.end()) {
      phrases.push_back(to_text(symptom) + " (new)");
    } else if (symptom.clear_frame < bound->frame || symptom.count > bound->count ||
               symptom.error > (symptom.count > 0 ? 1 : error_margin) * bound->error) {
      phrases.push_back(to_text(symptom) + " (was" + to_text(*bound).substr(bound->kind.size()) + ")");
    }
  }
  return phrases;
}

std::string to_text(const Symptom& symptom) {
  std::string text = fmt::format("{} from frame {}", symptom.kind, symptom.frame);
  // What is counted is off by whole frames, which must not be rounded.
  if (symptom.error > 0) text += fmt::format(" by {:.{}g}", symptom.error, symptom.count > 0 ? 9 : 3);
  return symptom.count > 0 ? text + fmt::format(" x{}", symptom.count) : text;
}

void mark_changes(RunVerdict& run, const RunVerdict& baseline) {
  // The path serves when another folder is checked, and the name when the assets have moved.
  std::map<std::string_view, const AssetVerdict*> by_path;
  std::map<std::string_view, const AssetVerdict*> by_name;
  for (const AssetVerdict& asset : baseline.assets) {
    if (!asset.path.empty()) by_path[asset.path] = &asset;
    by_name[asset.asset] = &asset;
  }
  for (AssetVerdict& asset : run.assets) {
    const AssetVerdict* earlier = by_path[asset.path] != nullptr ? by_path[asset.path] : by_name[asset.asset];
    std::map<std::string_view, const ScenarioVerdict*> before;
    if (earlier != nullptr) {
      for (const ScenarioVerdict& scenario : earlier->scenarios) before[scenario.name] = &scenario;
    }
    for (ScenarioVerdict& scenario : asset.scenarios)
      scenario.change = change_between(before[scenario.name], scenario);
  }
  run.has_baseline = true;
}

}  // namespace rigproof::diff
