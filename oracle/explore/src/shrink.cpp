#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "case_textures.h"
#include "explore/commands.h"
#include "rigproof/error.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"
#include "scenarios/donor.h"
#include "shrinker.h"
#include "yardstick.h"

namespace rigproof::explore {
namespace {

namespace fs = std::filesystem;

struct RealFailure {
  run::PlannedScenario planned;
  Divergence divergence;
  std::size_t other_causes = 0;
  std::vector<diff::PortDefect> port_defects;
};

diff::RunVerdict quiet_check(const run::Settings& settings, run::Formats formats) {
  diff::RunVerdict checked = run::check(settings, formats, {}, {});
  for (const diff::AssetVerdict& asset : checked.assets) {
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (scenario.status == diff::Status::error && checked.summary().failed == 0)
        throw Error(asset.path, scenario.name, "could not be judged: " + scenario.message);
    }
  }
  return checked;
}

RealFailure find_failure(const run::Settings& settings, run::Formats formats) {
  const std::vector<run::PlannedScenario> planned = run::plan_scenarios(settings, formats);
  diff::RunVerdict checked = quiet_check(settings, formats);
  run::explain(checked, formats);
  if (checked.causes.empty()) {
    throw Error(
        fmt::format("nothing to shrink: no divergence in {} with {}. Give the --port, --tolerance and "
                    "--fields with which it failed",
                    counted(planned.size(), "scenario"), checked.subject));
  }
  const diff::AssetVerdict& asset = checked.assets[checked.causes.front().example_asset];
  const diff::ScenarioVerdict& verdict = asset.scenarios[checked.causes.front().example_scenario];
  const auto found = std::find_if(planned.begin(), planned.end(), [&](const run::PlannedScenario& one) {
    return one.scenario.asset == asset.path && one.scenario.name == verdict.name;
  });
  if (found == planned.end()) throw Error(asset.path, "has no failing steps to shrink: " + verdict.message);
  // Of one scenario, it is the report's `first` that a user has seen.
  const bool takes_first = planned.size() == 1 && !verdict.findings.empty();
  return {*found, takes_first ? Divergence{verdict, 0} : Divergence::of_cause(verdict, 0),
          checked.causes.size() - 1, checked.port_defects};
}

const CaseKit& kit_for(const run::PlannedScenario& planned) {
  if (const CaseKit* kit = planned.format->kit()) return *kit;
  throw Error(planned.scenario.asset.string(),
              fmt::format("cannot be shrunk: rigproof has no edits for {}", planned.format->info().name));
}

/// Gives the files of a case names of their own, since those from different folders may share one.
class CaseReader {
 public:
  explicit CaseReader(const CaseKit& kit) : kit_(kit) {}

  Case read(const scenarios::Scenario& scenario) {
    const run::AssetFiles files{scenario.asset, scenario.atlases.value_or(std::vector<fs::path>())};
    real_ = kit_.read(files);
    real_.rig = scenario.rig.value_or("");
    real_.steps = scenario.steps;
    for (Document* document : documents_of(real_)) name_uniquely(*document);
    names_[files.asset] = real_.asset.name;
    for (std::size_t i = 0; i < std::min(files.atlases.size(), real_.atlases.size()); ++i)
      names_[files.atlases[i]] = real_.atlases[i].name;
    for (scenarios::Step& step : real_.steps) {
      if (const auto donor = scenarios::donor_of(step.fields))
        add_donor({donor->asset, donor->atlases.value_or(std::vector<fs::path>())});
      scenarios::rewrite_paths(step.fields, [&](const fs::path& file) { return names_.at(file); });
    }
    return std::move(real_);
  }

 private:
  void name_uniquely(Document& document) {
    while (!taken_.insert(document.name).second) document.name.insert(0, "_");
  }

  void add_file(const fs::path& file, Document& document, std::vector<Document>& list) {
    if (names_.contains(file)) return;
    name_uniquely(document);
    names_[file] = document.name;
    list.push_back(std::move(document));
  }

  void add_donor(const run::AssetFiles& files) {
    if (!donors_.insert(files).second) return;
    Case donor = kit_.read(files);
    add_file(files.asset, donor.asset, real_.donors);
    for (std::size_t i = 0; i < files.atlases.size(); ++i)
      add_file(files.atlases[i], donor.atlases.at(i), real_.donor_atlases);
    for (Document& companion : donor.companions) {
      if (taken_.insert(companion.name).second) real_.companions.push_back(std::move(companion));
    }
  }

  const CaseKit& kit_;
  Case real_;
  std::set<std::string> taken_{scenario_file_name};
  std::map<fs::path, std::string> names_;
  std::set<run::AssetFiles> donors_;
};

void protect_files(const run::OwnedFolder& folder, const run::Settings& settings,
                   const scenarios::Scenario& scenario, const Case& real) {
  std::vector<fs::path> inputs = scenario.files();
  inputs.insert(inputs.end(), settings.paths.begin(), settings.paths.end());
  for (const fs::path& input : inputs) {
    if (folder.owns(input))
      throw Error(input.string(), "is being shrunk, and the result would replace it; choose another --out");
  }
  folder.refuse_foreign(scenario_file_name);
  for (const Document* document : documents_of(real)) folder.refuse_foreign(document->name);
}

std::vector<std::string> account_of(const RealFailure& failure, const Case& real, const Shrinking& shrinking,
                                    const TreeRules& rules) {
  const scenarios::Scenario& scenario = failure.planned.scenario;
  std::vector<std::string> lines{fmt::format("Shrunk {}, {}, in {}", scenario.asset.filename().string(),
                                             scenario.name, counted(shrinking.trials, "trial")),
                                 "  from " + size_in_words(real, rules),
                                 "  to   " + size_in_words(shrinking.smallest, rules)};
  if (!shrinking.limit.empty()) lines.push_back(shrinking.limit);
  if (shrinking.ill_conditioned) {
    lines.emplace_back(
        "The case is ill-conditioned: rounding errors alone move it beyond the tolerance, so a correct "
        "runtime may fail it too.");
  }
  if (failure.other_causes > 0) {
    lines.push_back(fmt::format("The input shows {} more; --filter and --fields choose what is shrunk.",
                                counted(failure.other_causes, "cause")));
  }
  return lines;
}

}  // namespace

ShrinkResult shrink(run::Settings settings, run::Formats formats, const fs::path& out,
                    const std::function<void(const std::string&)>& status) {
  for (const run::Format* format : formats) {
    if (const CaseKit* kit = format->kit()) settle_yardstick(*kit, settings);
  }
  run::OwnedFolder folder(out, "shrink");
  const RealFailure failure = find_failure(settings, formats);
  // The defects stay as the input has settled them, or a smaller case could pass by settling them otherwise.
  if (settings.judge == run::Judge::either) settings.judge = run::Judge::reference;
  for (const diff::PortDefect& defect : failure.port_defects) {
    if (defect.present) continue;
    settings.flipped.insert(defect.name);
    settings.waived.push_back(defect.name);
  }
  const scenarios::Scenario& scenario = failure.planned.scenario;
  const CaseKit& kit = kit_for(failure.planned);
  Case real = CaseReader(kit).read(scenario);
  gather_textures(real, scenario, kit.format(), settings);
  protect_files(folder, settings, scenario, real);

  std::optional<Shrinking> shrinking;
  Stage stage{kit};
  run::Trials(settings, kit.format()).for_each(1, [&](run::TrialRunner& runner, std::size_t) {
    shrinking = shrink_failure(real, failure.divergence, {stage, runner, settings}, [&](const Case& smaller) {
      status(size_in_words(smaller, kit.tree_rules()));
    });
  });
  if (!shrinking) {
    throw Error(
        scenario.asset.string(),
        "cannot be shrunk: the divergence is gone in a copy that is written anew. It does not come on "
        "every run, or it depends on an earlier scenario, on the files' place, or on how they are "
        "spelt or encoded");
  }
  folder.clear();
  save_case(shrinking->smallest, scenario.name, kit, folder, {});

  settings.paths = {folder.path() / scenario_file_name};
  settings.filters.clear();
  diff::RunVerdict verdict = quiet_check(settings, formats);
  if (verdict.summary().failed == 0) {
    throw Error(settings.paths.front().string(),
                "failed while it was shrunk, but not in a new run: the runtime under test keeps something "
                "from one scenario to the next, or does not fail every time");
  }
  failure.divergence.keep_name_in(verdict.assets.front().scenarios.front());
  return {std::move(verdict), settings.paths.front(),
          account_of(failure, real, *shrinking, kit.tree_rules())};
}

}  // namespace rigproof::explore
