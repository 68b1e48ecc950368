#include <fmt/core.h>

#include <algorithm>

#include "case_textures.h"
#include "explore/commands.h"
#include "ledger.h"
#include "pixels/examination.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"
#include "search_folders.h"
#include "shrinker.h"
#include "steering.h"
#include "trace/source.h"
#include "yardstick.h"

namespace rigproof::explore {
namespace {

namespace fs = std::filesystem;

// The aim changes only between rounds, whose sizes depend on nothing. That makes the cases the same for any
// --jobs, and those of a short search the start of a longer one.
constexpr std::size_t first_round_size = 8;
constexpr std::size_t max_round_size = 256;
/// The streams of random numbers below these belong to the cases.
constexpr std::uint64_t aim_stream = std::uint64_t{1} << 62U;
constexpr std::uint64_t first_experiment_stream = aim_stream + 1;

std::string case_name(std::size_t index) {
  return fmt::format("case-{:06}", index + 1);
}

/// Why the reference declines to play a scenario, if it does.
std::optional<std::string> declined_by_reference(run::TrialRunner& runner,
                                                 const scenarios::Scenario& scenario) {
  try {
    const auto frames = runner.play_reference(scenario);
    (void)frames->header();
    for (trace::Frame frame; frames->next(frame);) {
    }
  } catch (const trace::Refusal& refusal) {
    if (refusal.unsupported()) return fmt::format("the reference answered unsupported: {}", refusal.what());
  } catch (const std::exception&) {
    return std::nullopt;  // The verdict already reports it.
  }
  return std::nullopt;
}

class Search {
 public:
  Search(const SearchDef& def, const CaseKit& kit, const run::Settings& settings,
         const run::Expectations& expectations, const SearchObserver& observer)
      : def_(def),
        kit_(kit),
        settings_(settings),
        expectations_(expectations),
        observer_(observer),
        trials_(settings, kit.format()),
        folders_(def.out, kit),
        stage_{kit},
        aim_(kit.features()),
        ledger_(kit) {
    const run::FormatInfo& info = kit.format().info();
    const auto build = settings.references.find(info.name);
    const auto* version =
        build != settings.references.end() ? info.reference_version(build->second) : nullptr;
    for (const std::string_view feature : kit.features()) {
      const bool is_unread = version != nullptr && trace::contains(version->not_generated, feature);
      if (settings.profile.lacks(feature) || is_unread) aim_.avoid(feature);
    }
  }

  diff::RunVerdict run() {
    Random random(def_.seed, aim_stream);
    std::size_t size = first_round_size;
    for (std::size_t done = 0; done < def_.count && !trials_.has_given_up();
         size = std::min(size * 2, max_round_size)) {
      observer_.status(fmt::format("{} of {}, {} failed", with_commas(done), counted(def_.count, "case"),
                                   with_commas(ledger_.failures())));
      std::vector<Words> recipes = aim_.next_round(random, size);
      recipes.resize(std::min(size, def_.count - done));
      play_round(done, recipes);
      done += recipes.size();
    }
    const std::string_view format = kit_.format().info().name;
    diff::RunVerdict verdict = settings_.empty_run();
    verdict.port_defects = port_defects_;
    verdict.plan = fmt::format("explore {} {} {}", format, def_.seed, def_.count);
    for (const std::string& glob : settings_.filters) {
      if (!matched_filters_.contains(glob)) verdict.unmatched_filters.push_back(glob);
    }
    verdict.search = json::Object{{"format", format}, {"seed", def_.seed}};
    ledger_.close(verdict, steering_.lacking(), aim_.avoided());
    const std::size_t cases = verdict.assets.size();
    trials_.close_ports(verdict);
    expectations_.refuse_silent_port(verdict.assets);
    for (std::size_t i = cases; i < verdict.assets.size(); ++i) {
      expectations_.apply(verdict.assets[i]);
      observer_.case_done(verdict.assets[i]);
    }
    if (verdict.summary().exit_status() != 1) ledger_.require_enough_compared(verdict);
    shrink_causes(verdict);
    return verdict;
  }

 private:
  [[nodiscard]] Case generate(std::uint64_t stream, const Words& features) const {
    Random random(def_.seed, stream);
    Case generated = kit_.generate(random, {features, settings_.plays_boundaries()});
    settings_.profile.strip(generated.steps, kit_.format());
    drop_unused_donors(generated);
    paint_textures(generated, kit_.format(), settings_);
    return generated;
  }

  void play_round(std::size_t first, const std::vector<Words>& recipes) {
    if (settings_.judge == run::Judge::either) {
      trials_.for_each(recipes.size(), [&](run::TrialRunner& runner, std::size_t i) {
        const std::string name = case_name(first + i);
        if (is_selected({.asset = name}))
          runner.poll_defects(StagedCase(stage_, generate(first + i, recipes[i]), name).scenario());
      });
      port_defects_ = trials_.settle_defects();
    }
    std::vector<Outcome> outcomes(recipes.size());
    trials_.for_each(recipes.size(), [&](run::TrialRunner& runner, std::size_t i) {
      outcomes[i] = play(runner, first + i, recipes[i]);
    });
    Words suspects;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (outcomes[i].kind == Outcome::Kind::unsupported || outcomes[i].kind == Outcome::Kind::skipped)
        suspects.insert(recipes[i].begin(), recipes[i].end());
      aim_.note_acted(outcomes[i].acted);
      file(std::move(outcomes[i]), recipes[i]);
    }
    steering_.investigate(suspects, [&](const std::vector<Words>& sets) { return experiment(sets); });
    for (const auto& [feature, words] : steering_.lacking()) aim_.avoid(feature);
  }

  Outcome play(run::TrialRunner& runner, std::size_t index, const Words& features) {
    const std::string name = case_name(index);
    const run::FormatInfo& info = kit_.format().info();
    Outcome outcome{
        .generated = generate(index, features),
        .asset = {.asset = name, .index = index, .format = std::string(info.name), .y_up = info.y_up}};
    const StagedCase files(stage_, outcome.generated, name);
    if (!is_selected(outcome.asset))
      return {.kind = Outcome::Kind::filtered_out, .acted = runner.features_of(files.scenario())};

    const fs::path home = folders_.failure_folder(name);
    diff::ScenarioVerdict& verdict =
        outcome.asset.scenarios.emplace_back(runner.judge(files.scenario(), home / scenario_file_name));
    files.relocate(verdict, home);
    const auto declined = verdict.status == diff::Status::error
                              ? declined_by_reference(runner, files.scenario())
                              : std::nullopt;
    if (declined) verdict.message = *declined;
    if (declined || verdict.trouble == diff::Trouble::unsupported) {
      outcome.kind = Outcome::Kind::unsupported;
    } else if (verdict.status == diff::Status::skipped || has_no_expected_value(runner, files, outcome)) {
      verdict = {.name = name, .status = diff::Status::skipped};
      outcome.kind = Outcome::Kind::skipped;
    } else if (verdict.status == diff::Status::error || verdict.trouble != diff::Trouble::none) {
      outcome.acted = runner.features_of(files.scenario());
    } else {
      outcome.acted = verdict.features;
      measure_sensitivity({stage_, runner, settings_}, files, outcome);
    }
    return outcome;
  }

  [[nodiscard]] bool is_selected(const diff::AssetVerdict& asset) const {
    return settings_.filters.empty() ||
           std::any_of(settings_.filters.begin(), settings_.filters.end(),
                       [&](const std::string& glob) { return run::selects(glob, asset, asset.asset); });
  }

  /// Where a defect is to be absent, our runtime must agree with the reference, and in an ill-conditioned
  /// case it may not.
  bool has_no_expected_value(run::TrialRunner& runner, const StagedCase& files, const Outcome& outcome) {
    const diff::ScenarioVerdict& verdict = outcome.asset.scenarios.front();
    if (!verdict.unconfirmed || verdict.passed() || verdict.trouble != diff::Trouble::none) return false;
    const trace::Fields groups = verdict.compared.empty() ? trace::core_fields() : verdict.compared;
    return SensitivityProbe{stage_, runner, settings_}
        .first_unstable(outcome.generated, files.scenario(), groups, Instrument::reference)
        .has_value();
  }

  /// Only the reference can excuse a divergence, and only from the frame on in which it is unstable itself,
  /// and only as far as it is.
  static void measure_sensitivity(const SensitivityProbe& probe, const StagedCase& files, Outcome& outcome) {
    const diff::ScenarioVerdict& verdict = outcome.asset.scenarios.front();
    const bool agrees = verdict.findings.empty();
    // Rounding does not make a renderer's mistake.
    if (std::ranges::any_of(verdict.findings, pixels::names_a_mistake)) return;
    const auto unstable = probe.first_unstable(outcome.generated, files.scenario(), verdict.compared,
                                               agrees ? Instrument::native : Instrument::reference);
    if (!unstable || (!agrees && verdict.findings.front().origin.frame < unstable->frame)) return;
    if (!agrees && !probe.accounts_for_errors(outcome.generated, files.scenario(), verdict.compared)) return;
    outcome.kind = Outcome::Kind::ill_conditioned;
    outcome.unstable = *unstable;
  }

  void file(Outcome outcome, const Words& features) {
    if (outcome.kind == Outcome::Kind::filtered_out) return;
    for (const std::string& glob : settings_.filters) {
      if (run::selects(glob, outcome.asset, outcome.asset.asset)) matched_filters_.insert(glob);
    }
    diff::ScenarioVerdict& verdict = outcome.asset.scenarios.front();
    const bool failed = outcome.kind == Outcome::Kind::judged && verdict.status != diff::Status::pass;
    if (failed) {
      folders_.save_failure(outcome.generated, outcome.asset);
    } else {
      verdict.reproduce.clear();
      if (def_.save_all) folders_.save_other(outcome.generated, outcome.asset);
    }
    expectations_.apply(outcome.asset);
    const diff::AssetVerdict* listed = ledger_.add(std::move(outcome));
    if (listed == nullptr) return;
    if (failed) recipes_of_failures_[listed->index] = features;
    observer_.case_done(*listed);
  }

  std::vector<std::optional<std::string>> experiment(const std::vector<Words>& recipes) {
    observer_.status("Finding out what the port lacks");
    std::vector<std::optional<std::string>> answers(recipes.size());
    trials_.for_each(recipes.size(), [&](run::TrialRunner& runner, std::size_t i) {
      const StagedCase files(stage_, generate(experiment_stream_ + i, recipes[i]), "probe");
      diff::ScenarioVerdict verdict = runner.judge(files.scenario());
      files.relocate(verdict, {});
      // Some features need others, which the port may have said that it is without.
      const bool needs_more = verdict.status == diff::Status::skipped && verdict.frames == 0;
      if (verdict.trouble == diff::Trouble::unsupported || needs_more) answers[i] = verdict.message;
    });
    experiment_stream_ += recipes.size();
    return answers;
  }

  void shrink_causes(diff::RunVerdict& verdict) {
    diff::RunVerdict explained = verdict;
    const run::Format* format = &kit_.format();
    run::explain(explained, {&format, 1});
    std::vector<diff::Cause>& causes = explained.causes;
    std::erase_if(causes, [](const diff::Cause& cause) { return cause.failures == 0; });  // They come last.
    observer_.status("Shrinking one failure for each of " + counted(causes.size(), "cause"));
    std::vector<std::optional<Shrinking>> results(causes.size());
    trials_.for_each(causes.size(), [&](run::TrialRunner& runner, std::size_t i) {
      const diff::AssetVerdict& asset = explained.assets[causes[i].example_asset];
      if (!recipes_of_failures_.contains(asset.index) || trials_.has_given_up()) return;
      results[i] =
          shrink_failure(generate(asset.index, recipes_of_failures_.at(asset.index)),
                         Divergence::of_cause(asset.scenarios.front(), i), {stage_, runner, settings_});
    });
    verdict.search["shrunk"] = json::Array{};
    for (std::size_t i = 0; i < causes.size() && !trials_.has_given_up(); ++i) {
      if (recipes_of_failures_.contains(explained.assets[causes[i].example_asset].index))
        folders_.save_shrunk(i, causes[i], results[i], verdict);
    }
  }

  const SearchDef& def_;
  const CaseKit& kit_;
  const run::Settings& settings_;
  const run::Expectations& expectations_;
  const SearchObserver& observer_;

  run::Trials trials_;
  SearchFolders folders_;
  Stage stage_;
  Aim aim_;
  Steering steering_;
  Ledger ledger_;
  Words matched_filters_;
  std::vector<diff::PortDefect> port_defects_;
  std::uint64_t experiment_stream_ = first_experiment_stream;
  /// By index, so that a listed failure can be generated again.
  std::map<std::size_t, Words> recipes_of_failures_;
};

}  // namespace

diff::RunVerdict search(const SearchDef& def, const CaseKit& kit, run::Settings settings,
                        const run::Expectations& expectations, const SearchObserver& observer) {
  settle_yardstick(kit, settings);
  return Search(def, kit, settings, expectations, observer).run();
}

}  // namespace rigproof::explore
