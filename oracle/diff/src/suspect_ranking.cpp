#include "suspect_ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "origins.h"

// Ranking looks for the cheapest account of a run: a list of features, each of which takes the findings that
// suspect it and no earlier one. A cost is a negative log likelihood. docs/mistakes.md measures the result.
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
/// For each feature, the scenarios that exercised it and have no finding that suspects it.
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
    // A format lists the most particular influence first.
    commonness += std::log(1 + 0.3 * static_cast<double>(suspect - exhibit.finding->suspects.begin()));
    doubt += (suspect->acted_before ? 1 : 0) - std::log(0.2 + 0.8 * suspect->share_wrong);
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
  std::map<std::string, std::set<const AssetVerdict*>> shown_in;
  for (const Exhibit& exhibit : clear) shown_in[channel_of(exhibit.finding->origin)].insert(exhibit.asset);
  std::erase_if(doubtful, [&](const Exhibit& exhibit) {
    Finding& finding = *exhibit.finding;
    const auto assets = shown_in.find(channel_of(finding.origin));
    const bool is_noise = finding.pattern == Pattern::noise;
    if (!suspects(exhibit, feature) || assets == shown_in.end()) return false;
    if (!is_noise && !assets->second.contains(exhibit.asset)) return false;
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

/// What a run holds for one format.
struct Dossier {
  Exhibits exhibits;
  Alibis alibis;
  std::size_t scenarios = 0;

  void add(const AssetVerdict& asset, ScenarioVerdict& scenario) {
    std::set<std::string> suspected;
    for (Finding& finding : scenario.findings) {
      for (const Suspect& suspect : finding.suspects) suspected.insert(suspect.feature);
      if (!finding.suspects.empty() && finding.pattern != Pattern::defect &&
          finding.pattern != Pattern::choice)
        exhibits.push_back({&finding, &asset, &scenario});
    }
    if (!(scenario.passed() || scenario.failed()) || scenario.trouble != Trouble::none) return;
    ++scenarios;
    for (const std::string& feature : scenario.features)
      alibis[feature] += suspected.contains(feature) ? 0 : 1;
  }

  /// A lag in a quarter of all scenarios or more belongs to the port's frame loop, not to a feature.
  void set_habitual_lags_aside() {
    const auto kind_of_lag = [](const Exhibit& exhibit) {
      return std::pair(exhibit.finding->origin.group == "events", exhibit.finding->lag);
    };
    std::map<std::pair<bool, int>, std::set<const ScenarioVerdict*>> lagging;
    for (const Exhibit& exhibit : exhibits) lagging[kind_of_lag(exhibit)].insert(exhibit.scenario);
    std::erase_if(exhibits, [&](const Exhibit& exhibit) {
      return exhibit.finding->pattern == Pattern::lag &&
             4 * lagging[kind_of_lag(exhibit)].size() >= scenarios;
    });
  }
};

}  // namespace

std::set<const Finding*> rank_suspects(RunVerdict& run) {
  std::map<std::string, Dossier> dossiers;
  for (AssetVerdict& asset : run.assets) {
    for (ScenarioVerdict& scenario : asset.scenarios) dossiers[asset.format].add(asset, scenario);
  }
  std::set<const Finding*> rare_lags;
  for (auto& [format, dossier] : dossiers) {
    for (const auto& [feature, passes] : run.unlisted.passes_by_feature)
      dossier.alibis[feature] += static_cast<double>(passes);
    dossier.scenarios += run.unlisted.summary.passed;
    dossier.set_habitual_lags_aside();
    rank_exhibits(dossier.exhibits, dossier.alibis);
    for (const Exhibit& exhibit : dossier.exhibits) {
      if (exhibit.finding->pattern == Pattern::lag) rare_lags.insert(exhibit.finding);
    }
  }
  return rare_lags;
}

}  // namespace rigproof::diff
