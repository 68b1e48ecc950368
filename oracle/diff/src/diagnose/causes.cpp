#include "diff/causes.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "diagnose/cause_naming.h"
#include "diagnose/feature_table.h"
#include "diagnose/suspect_ranking.h"
#include "replay/replay_recorder.h"

namespace rigproof::diff {
namespace {

/// What is computed later can go wrong because of what comes earlier, but hardly the reverse.
int stage_of(const Cause& cause) {
  static const std::map<std::string, int> stages{{"bones", 0},  {"nested_bones", 1},  {"slots", 2},
                                                 {"events", 4}, {"event_details", 5}, {"pixels", 6}};
  const auto stage = stages.find(cause.group);
  return stage != stages.end() ? stage->second : 3;
}

/// Where a cause stands in the list, before its size counts.
enum class Tier : std::uint8_t { unsupported, excusable, bug };

Tier tier_of(const Finding& finding) {
  const bool is_excusable = finding.pattern == Pattern::choice || finding.pattern == Pattern::clock ||
                            (finding.pattern == Pattern::defect && !finding.has_defect);
  return is_excusable ? Tier::excusable : Tier::bug;
}

/// All the failures of one cause.
struct Cluster {
  /// The best example can be watched, shows the cause when it is checked alone, has been reproduced by an
  /// experiment, moves, has the fewest faults, is on the smallest rig, and comes soonest.
  using Size = std::tuple<bool, bool, bool, bool, std::size_t, std::size_t, std::size_t>;

  struct Look {
    Cause cause;
    Size smallest;
    std::size_t count = 0;
  };

  /// By whether the failures are new, and by title.
  std::map<std::pair<bool, std::string>, Look> looks;
  Tier tier = Tier::unsupported;
  std::set<const ScenarioVerdict*> failing;
  std::set<const ScenarioVerdict*> expected;
  std::set<std::size_t> assets;
  std::vector<std::optional<std::size_t>*> links;

  /// A cause goes by its commonest symptom, among new failures if it has any.
  [[nodiscard]] const Cause& cause() const {
    const auto weight = [](const auto& look) { return std::pair(look.first.first, look.second.count); };
    return std::ranges::max_element(looks, {}, weight)->second.cause;
  }

  /// Whether it appears only together with `other`, and may be a consequence of it.
  [[nodiscard]] bool follows(const Cluster& other) const {
    const Cause& own = cause();
    const Cause& leader = other.cause();
    if (own.group.empty() || leader.group.empty()) return false;
    const bool is_twin = own.suspect == leader.suspect && (!own.suspect.empty() || own.kind == leader.kind);
    return (is_twin || (tier == Tier::bug && other.tier == Tier::bug && stage_of(leader) <= stage_of(own))) &&
           std::ranges::includes(other.failing, failing) &&
           (!failing.empty() || std::ranges::includes(other.expected, expected));
  }
};

class CauseCollector {
 public:
  CauseCollector(RunVerdict& run, std::span<const Glossary> glossaries)
      : run_(run), glossaries_(glossaries) {}

  /// `finding` is null for the scenario's trouble.
  void add(Cause cause, std::size_t asset, std::size_t index, Finding* finding) {
    ScenarioVerdict& scenario = run_.assets[asset].scenarios[index];
    Cluster& cluster = clusters_[cause.id];
    cluster.links.push_back(finding != nullptr ? &finding->cause : &scenario.trouble_cause);
    const bool is_new = scenario.status == Status::fail;
    // The reports show a scenario's first finding of a cause, so that one speaks for it.
    if (!(is_new ? cluster.failing : cluster.expected).insert(&scenario).second) return;
    // A port knows what it does not support, so that comes after the faults that it does not know of.
    const Tier of_trouble = scenario.trouble == Trouble::unsupported ? Tier::unsupported : Tier::bug;
    cluster.tier = std::max(cluster.tier, finding != nullptr ? tier_of(*finding) : of_trouble);
    const bool is_ranked = finding != nullptr && finding->is_ranked && !finding->suspects.empty();
    Cluster::Size size{scenario.replay.empty(),
                       false,
                       is_ranked && finding->suspects.front().experiment.empty(),
                       !shows_movement(scenario.replay),
                       scenario.findings.size(),
                       scenario.tally.values / std::max<std::size_t>(scenario.frames, 1),
                       finding != nullptr ? finding->origin.frame : scenario.frames};
    Cluster::Look& look = cluster.looks[{is_new, cause.title}];
    const bool is_first = look.count++ == 0;
    const auto is_best = [&] { return is_first || size < look.smallest; };
    // Ranking a finding alone is slow, so that is left to those that could be the best example.
    if (is_ranked && is_best())
      std::get<1>(size) = !stands_alone(*finding, run_.assets[asset].format, glossaries_);
    if (is_best()) {
      look.smallest = size;
      look.cause = std::move(cause);
      look.cause.example_asset = asset;
      look.cause.example_scenario = index;
    }
    cluster.assets.insert(asset);
  }

  void finish() {
    std::vector<const Cluster*> order;
    order.reserve(clusters_.size());
    for (const auto& [id, cluster] : clusters_) order.push_back(&cluster);
    std::ranges::stable_sort(order, std::greater(), [](const Cluster* cluster) {
      return std::tuple(!cluster->failing.empty(), cluster->tier, cluster->failing.size(),
                        cluster->expected.size(), -stage_of(cluster->cause()));
    });
    run_.causes.clear();
    for (auto place = order.begin(); place != order.end(); ++place) {
      const Cluster& cluster = **place;
      for (auto* link : cluster.links) *link = run_.causes.size();
      Cause& cause = run_.causes.emplace_back(cluster.cause());
      cause.failures = cluster.failing.size();
      cause.expected = cluster.expected.size();
      cause.assets = cluster.assets.size();
      const auto leader =
          std::find_if(order.begin(), place, [&](const Cluster* other) { return cluster.follows(*other); });
      if (leader != place) cause.after = (*leader)->cause().id;
    }
  }

 private:
  RunVerdict& run_;
  std::span<const Glossary> glossaries_;
  std::map<std::string, Cluster> clusters_;
};

}  // namespace

void explain(RunVerdict& run, std::span<const Glossary> glossaries) {
  rank_suspects(run, glossaries);
  CauseCollector collector(run, glossaries);
  for (std::size_t a = 0; a < run.assets.size(); ++a) {
    AssetVerdict& asset = run.assets[a];
    const auto own = std::ranges::find(glossaries, asset.format, &Glossary::format);
    const Glossary* glossary = own != glossaries.end() ? &*own : nullptr;
    for (std::size_t s = 0; s < asset.scenarios.size(); ++s) {
      ScenarioVerdict& scenario = asset.scenarios[s];
      if (!scenario.failed()) continue;
      for (Finding& finding : scenario.findings) {
        collector.add(cause_of(finding, scenario, asset.format, glossary), a, s, &finding);
      }
      if (scenario.trouble != Trouble::none) collector.add(cause_of(scenario), a, s, nullptr);
    }
  }
  collector.finish();
  run.features.clear();
  for (const Glossary& glossary : glossaries) fill_feature_table(run, glossary);
}

}  // namespace rigproof::diff
