#include "diagnose/suspect_ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "diagnose/origins.h"
#include "trace/groups.h"

// Ranking looks for the cheapest account of a run: a list of features, each of which takes the findings that
// suspect it and no earlier one. A cost is a negative log likelihood. Each channel has its own account, so
// that a bug in one cannot rename a cause in another. docs/mistakes.md measures the result.
namespace rigproof::diff {
namespace {

/// A finding, and where it was made.
struct Exhibit {
  Finding* finding;
  const AssetVerdict* asset;
  const ScenarioVerdict* scenario;
};

/// Always in the order of the run.
using Exhibits = std::vector<Exhibit>;
using Account = std::vector<std::string>;
/// For each feature, the scenarios that exercised it and have no finding in the channel that suspects it.
using Alibis = std::map<std::string, double>;

std::vector<Suspect>::iterator find_suspect(Finding& finding, const std::string& feature) {
  return std::find_if(finding.suspects.begin(), finding.suspects.end(),
                      [&](const Suspect& suspect) { return suspect.feature == feature; });
}

bool suspects(const Exhibit& exhibit, const std::string& feature) {
  return find_suspect(*exhibit.finding, feature) != exhibit.finding->suspects.end();
}

std::map<std::string, Exhibits> by_suspect(const Exhibits& exhibits) {
  std::map<std::string, Exhibits> sorted;
  for (const Exhibit& exhibit : exhibits) {
    for (const Suspect& suspect : exhibit.finding->suspects) sorted[suspect.feature].push_back(exhibit);
  }
  return sorted;
}

/// Takes the exhibits that suspect `feature` out of `open`.
Exhibits take_exhibits(Exhibits& open, const std::string& feature) {
  const auto others = [&](const Exhibit& exhibit) { return !suspects(exhibit, feature); };
  const auto first = std::stable_partition(open.begin(), open.end(), others);
  Exhibits taken(first, open.end());
  open.erase(first, open.end());
  return taken;
}

/// How surprising it is that just these scenarios fail and those pass, whatever the rate of failure.
double cost_of_split(std::size_t failing, double passing) {
  double cost = std::log(passing + 1);
  for (std::size_t i = 1; i <= failing; ++i) cost += std::log(1 + (passing + 1) / static_cast<double>(i));
  return cost;
}

/// What speaks against a suspect within its own finding.
double doubt_about(const Suspect& suspect, const Finding& finding) {
  const auto is_shown = [](const Suspect& one) { return !one.experiment.empty(); };
  const bool is_outdone = !is_shown(suspect) && std::ranges::any_of(finding.suspects, is_shown);
  return (is_outdone ? 2 : 0) + (suspect.acted_before ? 1 : 0) - std::log(0.2 + 0.8 * suspect.share_wrong);
}

/// The cost of blaming one feature for all of `exhibits`, which suspect it.
double cost_of_blame(const std::string& feature, const Exhibits& exhibits, const Alibis& alibis) {
  // One bug is likelier than two.
  constexpr double cost_of_a_bug = 3;
  if (exhibits.empty()) return 0;
  std::set<const ScenarioVerdict*> failing;
  double commonness = 0;
  double doubt = 0;
  for (const Exhibit& exhibit : exhibits) {
    failing.insert(exhibit.scenario);
    const auto suspect = find_suspect(*exhibit.finding, feature);
    commonness += std::log(1 + 0.3 * static_cast<double>(suspect->place));
    doubt += doubt_about(*suspect, *exhibit.finding);
  }
  const auto count = static_cast<double>(exhibits.size());
  const auto passing = alibis.find(feature);
  // Findings repeat each other, so doubts add up more slowly than their number.
  return cost_of_a_bug + cost_of_split(failing.size(), passing != alibis.end() ? passing->second : 0) +
         commonness / count + doubt / std::sqrt(count);
}

std::map<std::string, double> costs_per_exhibit(const Exhibits& exhibits, const Alibis& alibis) {
  std::map<std::string, double> costs;
  for (const auto& [feature, own] : by_suspect(exhibits))
    costs[feature] = cost_of_blame(feature, own, alibis) / static_cast<double>(own.size());
  return costs;
}

double cost_of_account(const Account& account, Exhibits open, const Alibis& alibis) {
  double cost = 0;
  for (const std::string& feature : account)
    cost += cost_of_blame(feature, take_exhibits(open, feature), alibis);
  return open.empty() ? cost : std::numeric_limits<double>::infinity();
}

/// Makes the first change that lowers the cost: dropping a feature, or giving it the first choice.
bool improve_account(Account& account, const Exhibits& exhibits, const Alibis& alibis) {
  const double to_beat = cost_of_account(account, exhibits, alibis) - 1e-9;
  for (const std::string& feature : Account(account)) {
    Account without = account;
    std::erase(without, feature);
    Account led = without;
    led.insert(led.begin(), feature);
    for (const Account* other : {&without, &led}) {
      if (!(cost_of_account(*other, exhibits, alibis) < to_beat)) continue;
      account = *other;
      return true;
    }
  }
  return false;
}

Account account_for(const Exhibits& exhibits, const Alibis& alibis) {
  Account account;
  for (Exhibits open = exhibits; !open.empty(); take_exhibits(open, account.back())) {
    const auto costs = costs_per_exhibit(open, alibis);
    const auto cheaper = [](const auto& one, const auto& other) { return one.second < other.second; };
    account.push_back(std::min_element(costs.begin(), costs.end(), cheaper)->first);
  }
  while (improve_account(account, exhibits, alibis)) {
  }
  return account;
}

void put_first(Finding& finding, const std::string& feature) {
  const auto suspect = find_suspect(finding, feature);
  std::rotate(finding.suspects.begin(), suspect, suspect + 1);
}

/// Blames `feature` for the noise and boundary flips that look like its `clear` failures.
void claim_doubtful(const std::string& feature, const Exhibits& clear, Exhibits& doubtful) {
  std::set<const AssetVerdict*> shown_in;
  for (const Exhibit& exhibit : clear) shown_in.insert(exhibit.asset);
  std::erase_if(doubtful, [&](const Exhibit& exhibit) {
    Finding& finding = *exhibit.finding;
    const bool is_noise = finding.pattern == Pattern::noise;
    // In the last frame, nothing tells a value that is wrong for good from one that is about to catch up.
    const bool is_unproven = is_noise || finding.origin.frame + 1 >= exhibit.scenario->frames;
    if (!suspects(exhibit, feature) || !(is_unproven || shown_in.contains(exhibit.asset))) return false;
    put_first(finding, feature);
    finding.pattern = Pattern::logic;
    finding.note = is_noise ? "small here, but it shares its suspect with failures far beyond the tolerance"
                            : "on a key or a loop's end, but it shares its suspect with failures elsewhere";
    return true;
  });
}

void rank_exhibits(const Exhibits& all, const Alibis& alibis) {
  Exhibits clear;
  Exhibits doubtful;
  for (const Exhibit& exhibit : all) {
    const Pattern pattern = exhibit.finding->pattern;
    (pattern == Pattern::noise || pattern == Pattern::boundary ? doubtful : clear).push_back(exhibit);
  }
  const Account account = account_for(clear, alibis);
  const auto costs = costs_per_exhibit(all, alibis);
  for (const Exhibit& exhibit : all) {
    exhibit.finding->is_ranked = true;
    std::stable_sort(exhibit.finding->suspects.begin(), exhibit.finding->suspects.end(),
                     [&](const Suspect& one, const Suspect& other) {
                       return costs.at(one.feature) < costs.at(other.feature);
                     });
  }
  for (const std::string& feature : account) {
    const Exhibits own = take_exhibits(clear, feature);
    for (const Exhibit& exhibit : own) put_first(*exhibit.finding, feature);
    claim_doubtful(feature, own, doubtful);
  }
}

/// A released report has no places, and lists the suspects as it ranked them.
void number_places(Finding& finding) {
  if (std::ranges::any_of(finding.suspects, [](const Suspect& suspect) { return suspect.place > 0; })) return;
  for (std::size_t i = 0; i < finding.suspects.size(); ++i) finding.suspects[i].place = i;
}

bool was_judged_whole(const ScenarioVerdict& scenario) {
  return (scenario.passed() || scenario.failed()) && scenario.trouble == Trouble::none;
}

std::string_view group_of(std::string_view feature, const Glossary& glossary) {
  const auto row = std::ranges::find(glossary.features, feature, &Feature::name);
  return row != glossary.features.end() ? row->group : std::string_view();
}

/// What a run holds for one format.
struct Dossier {
  Glossary glossary;
  std::map<std::string, Exhibits> by_channel;
  std::vector<const ScenarioVerdict*> judged;
  /// How many scenarios exercised each feature.
  std::map<std::string, double> uses;
  std::size_t unlisted_passes = 0;

  void add(const AssetVerdict& asset, ScenarioVerdict& scenario) {
    for (Finding& finding : scenario.findings) {
      number_places(finding);
      // What an event carries cannot make it late or lose it.
      std::erase_if(finding.suspects, [&](const Suspect& suspect) {
        return finding.origin.group == "events" && group_of(suspect.feature, glossary) == "event_details";
      });
      by_channel[channel_of(finding.origin)].push_back({&finding, &asset, &scenario});
    }
    if (!was_judged_whole(scenario)) return;
    judged.push_back(&scenario);
    for (const std::string& feature : scenario.features) ++uses[feature];
  }

  [[nodiscard]] Alibis alibis_against(const Exhibits& exhibits) const {
    Alibis alibis = uses;
    for (const auto& [feature, own] : by_suspect(exhibits)) {
      std::set<const ScenarioVerdict*> counted;
      for (const Exhibit& exhibit : own) {
        const ScenarioVerdict& scenario = *exhibit.scenario;
        if (was_judged_whole(scenario) && trace::contains(scenario.features, feature))
          counted.insert(&scenario);
      }
      alibis[feature] -= static_cast<double>(counted.size());
    }
    return alibis;
  }

  /// A lag in a quarter of all scenarios or more belongs to the port's frame loop, not to a feature.
  void set_habitual_lags_aside(Exhibits& exhibits) const {
    std::map<int, std::set<const ScenarioVerdict*>> lagging;
    for (const Exhibit& exhibit : exhibits) lagging[exhibit.finding->lag].insert(exhibit.scenario);
    std::erase_if(exhibits, [&](const Exhibit& exhibit) {
      const Finding& finding = *exhibit.finding;
      return finding.pattern == Pattern::lag &&
             4 * lagging[finding.lag].size() >= judged.size() + unlisted_passes;
    });
  }

  /// Whether it is hardly by chance that a timeline acts in all `failures` of a circumstance.
  [[nodiscard]] bool is_telling(const std::string& timeline, const std::string& circumstance,
                                std::size_t failures) const {
    constexpr double significance = 0.05;
    double alone = 0;
    double together = 0;
    for (const ScenarioVerdict* scenario : judged) {
      if (trace::contains(scenario->features, circumstance))
        ++(trace::contains(scenario->features, timeline) ? together : alone);
    }
    return alone > 0 && std::pow(together / (alone + together), failures) < significance;
  }

  /// If a fade or a loop goes wrong on only one kind of timeline, the bug is in the code of that kind.
  void blame_timelines(const std::string& circumstance, const Exhibits& exhibits) const {
    const auto is_shown = [](const Exhibit& one) {
      return !one.finding->suspects.front().experiment.empty();
    };
    if (std::ranges::all_of(exhibits, is_shown)) return;
    // Bones have the commonest timelines, so a bug in what all kinds share would hardly spare them.
    const bool spares_bones =
        group_of(circumstance, glossary) == "bones" && std::ranges::all_of(exhibits, [](const Exhibit& one) {
          return trace::holder_of(one.finding->origin.group) == "slots";
        });
    for (const std::string_view name : glossary.timelines) {
      const std::string timeline(name);
      if (!std::ranges::all_of(exhibits, [&](const Exhibit& one) { return suspects(one, timeline); }) ||
          !(spares_bones || is_telling(timeline, circumstance, exhibits.size())))
        continue;
      for (const Exhibit& exhibit : exhibits) put_first(*exhibit.finding, timeline);
      return;
    }
  }

  void rank() {
    std::map<std::string, Exhibits> by_circumstance;
    for (auto& [channel, exhibits] : by_channel) {
      const Alibis alibis = alibis_against(exhibits);
      set_habitual_lags_aside(exhibits);
      std::erase_if(exhibits, [](const Exhibit& exhibit) {
        const Finding& finding = *exhibit.finding;
        return finding.suspects.empty() || finding.is_ranked || finding.origin.group == "pixels" ||
               finding.pattern == Pattern::defect || finding.pattern == Pattern::choice;
      });
      rank_exhibits(exhibits, alibis);
      for (const Exhibit& exhibit : exhibits) {
        const std::string& first = exhibit.finding->suspects.front().feature;
        if (channel != "events" && std::ranges::count(glossary.circumstances, first) > 0)
          by_circumstance[first].push_back(exhibit);
      }
    }
    for (const auto& [circumstance, exhibits] : by_circumstance) blame_timelines(circumstance, exhibits);
  }
};

}  // namespace

void rank_suspects(RunVerdict& run, std::span<const Glossary> glossaries) {
  std::map<std::string_view, Dossier> dossiers;
  for (const Glossary& glossary : glossaries) dossiers[glossary.format].glossary = glossary;
  for (AssetVerdict& asset : run.assets) {
    for (ScenarioVerdict& scenario : asset.scenarios) dossiers[asset.format].add(asset, scenario);
  }
  for (auto& [format, dossier] : dossiers) {
    for (const auto& [feature, passes] : run.unlisted.passes_by_feature)
      dossier.uses[feature] += static_cast<double>(passes);
    dossier.unlisted_passes = run.unlisted.summary.passed;
    dossier.rank();
  }
}

bool stands_alone(const Finding& finding, const std::string& format, std::span<const Glossary> glossaries) {
  RunVerdict run{
      .assets = {{.format = format, .scenarios = {{.status = Status::fail, .findings = {finding}}}}}};
  Finding& alone = run.assets.front().scenarios.front().findings.front();
  alone.is_ranked = false;
  rank_suspects(run, glossaries);
  return alone.suspects.front().feature == finding.suspects.front().feature;
}

}  // namespace rigproof::diff
