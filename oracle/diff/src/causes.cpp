#include "diff/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "feature_table.h"
#include "origins.h"
#include "patterns.h"
#include "suspect_ranking.h"

namespace rigproof::diff {
namespace {

std::string hint_for(const Glossary* glossary, const std::string& name) {
  if (glossary == nullptr) return {};
  for (const Feature& feature : glossary->features) {
    if (feature.name == name) return std::string(feature.hint);
  }
  for (const Defect& defect : glossary->defects) {
    if (defect.name == name) return std::string(defect.summary);
  }
  return {};
}

std::string what_is_wrong(const Finding& finding) {
  static const std::map<EventFault, std::string> of_events{
      {EventFault::missing, "Events are lost"},
      {EventFault::extra, "Events are added"},
      {EventFault::moved, "Events come in the wrong frame"},
      {EventFault::reordered, "Events come in the wrong order"}};
  static const std::map<std::string, std::string> of_channels{
      {"bones", "Bones are wrong"},
      {"bones/presence", "Bones are missing or extra"},
      {"slots/vertices", "Vertices are wrong"},
      {"slots/color", "Colours are wrong"},
      {"slots/order", "The draw order is wrong"},
      {"slots/presence", "Slots are missing or extra"}};
  if (const auto words = of_events.find(finding.event_fault); words != of_events.end()) return words->second;
  const auto words = of_channels.find(channel_of(finding.origin));
  return words != of_channels.end() ? words->second
                                    : fmt::format("The group {} is wrong", finding.origin.group);
}

/// The key under which findings are one cause, and that cause as it stands for this finding alone.
std::pair<std::string, Cause> cause_of(const Finding& finding, const std::string& format,
                                       const Glossary* glossary, bool is_rare_lag) {
  Cause cause{.kind = std::string(name_of(finding.pattern))};
  const bool of_events = finding.origin.group == "events";
  if (finding.pattern == Pattern::noise) {
    cause.title = "Noise just over the limit";
    cause.hint = "Compare the order of operations and the precision of intermediate values.";
  } else if (finding.pattern == Pattern::boundary) {
    cause.title = "Frames on a key or a loop's end fall on its other side";
    cause.hint = "Compare < with <= there, and the precision in which time is kept.";
  } else if (finding.pattern == Pattern::clock) {
    cause.title = "The clock drifts";
    cause.hint =
        "These steps do not add up exactly in a float32 clock. Keep the time "
        "in a double, or give the scenario steps that are multiples of 1/1024 s.";
  } else if (finding.pattern == Pattern::lag && !is_rare_lag) {
    cause.title =
        fmt::format("{} {}", of_events ? "Events come" : "The pose comes", describe_lag(finding.lag));
    cause.hint = of_events ? "Events are delivered at the end of the advance that raises them."
                           : "Compare the order of advancing the clock, posing and reading the result.";
  } else if (finding.pattern == Pattern::version && glossary != nullptr) {
    cause.title = fmt::format("Behaviour that changed in {}", glossary->version);
    cause.hint = fmt::format(
        "The port gives the values of {0} here. If it follows {0}, pass --reference {1}={0}. "
        "docs/references.md lists the changes.",
        glossary->earlier_version, format);
  } else {
    if (!finding.suspects.empty()) cause.suspect = finding.suspects.front().feature;
    cause.hint = hint_for(glossary, cause.suspect);
    cause.title = what_is_wrong(finding);
    if (finding.pattern == Pattern::choice) {
      cause.title = "A choice, not a bug";
      cause.hint += " To go the other way, pass --waive " + cause.suspect + ".";
    } else if (finding.has_defect) {
      cause.title = "It has a defect of the reference";
    } else if (finding.pattern == Pattern::defect) {
      cause.title = "A defect of the reference";
      cause.hint += " --judge either accepts a port that lacks it throughout.";
    }
    if (cause.suspect.empty()) return {cause.title, cause};
    cause.title += ": " + cause.suspect;
    // One feature is one cause wherever it shows.
    return {format + "/" + cause.suspect, cause};
  }
  return {cause.title, cause};
}

Cause cause_of(const ScenarioVerdict& scenario) {
  static const std::map<Trouble, std::string> titles{
      {Trouble::crash, "The port crashed or exited"},
      {Trouble::timeout, "The runtime under test ran out of time"},
      {Trouble::protocol, "The trace breaks the protocol"},
      {Trouble::refused, "The runtime under test refused a valid asset or step"},
      {Trouble::catalog, "The two sides see different rigs or animations"}};
  const auto title = titles.find(scenario.trouble);
  std::string words = title != titles.end() ? title->second : scenario.message;
  if (!words.empty())
    words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
  return {.title = words, .kind = std::string(name_of(scenario.trouble))};
}

class CauseCollector {
 public:
  explicit CauseCollector(RunVerdict& run) : run_(run) {}

  /// `link` is told the cause's index once the causes are in order.
  void add(const std::string& key, Cause cause, std::size_t asset, std::size_t index, std::size_t frame,
           std::optional<std::size_t>& link) {
    const ScenarioVerdict& scenario = run_.assets[asset].scenarios[index];
    Group& group = groups_[key];
    group.links.push_back(&link);
    // The reports show a scenario's first finding of a cause, so that one speaks for it.
    if (!(scenario.status == Status::fail ? group.failing : group.expected).insert(&scenario).second) return;
    const Size size{scenario.replay.empty(), scenario.findings.size(),
                    scenario.tally.values / std::max<std::size_t>(scenario.frames, 1), frame};
    Look& look = group.looks[{cause.title, scenario.status != Status::fail}];
    if (look.count++ == 0 || size < look.smallest) {
      look.smallest = size;
      look.cause = std::move(cause);
      look.cause.example_asset = asset;
      look.cause.example_scenario = index;
    }
    group.assets.insert(asset);
  }

  void finish() {
    std::vector<Group*> order;
    order.reserve(groups_.size());
    for (auto& [key, group] : groups_) order.push_back(&group);
    // A port knows what it does not support, so that comes after the faults that it does not know of.
    const auto weight = [](const Group* group) {
      const bool is_news = group->looks.begin()->second.cause.kind != name_of(Trouble::unsupported);
      return std::tuple(!group->failing.empty(), is_news, group->failing.size(), group->expected.size());
    };
    std::stable_sort(order.begin(), order.end(),
                     [&](const Group* one, const Group* other) { return weight(one) > weight(other); });
    run_.causes.clear();
    for (Group* group : order) {
      for (auto* link : group->links) *link = run_.causes.size();
      // A cause goes by its commonest symptom, among new failures if it has any.
      const auto commonest =
          std::max_element(group->looks.begin(), group->looks.end(), [](const auto& one, const auto& other) {
            return std::pair(!one.first.second, one.second.count) <
                   std::pair(!other.first.second, other.second.count);
          });
      Cause& cause = run_.causes.emplace_back(std::move(commonest->second.cause));
      cause.failures = group->failing.size();
      cause.expected = group->expected.size();
      cause.assets = group->assets.size();
    }
  }

 private:
  /// The best example can be watched, has the fewest faults, is on the smallest rig, and comes soonest.
  using Size = std::tuple<bool, std::size_t, std::size_t, std::size_t>;

  struct Look {
    Cause cause;
    Size smallest;
    std::size_t count = 0;
  };

  struct Group {
    /// By title, and by whether the failures are expected.
    std::map<std::pair<std::string, bool>, Look> looks;
    std::set<const ScenarioVerdict*> failing;
    std::set<const ScenarioVerdict*> expected;
    std::set<std::size_t> assets;
    std::vector<std::optional<std::size_t>*> links;
  };

  RunVerdict& run_;
  std::map<std::string, Group> groups_;
};

}  // namespace

void explain(RunVerdict& run, std::span<const Glossary> glossaries) {
  const std::set<const Finding*> rare_lags = rank_suspects(run);
  CauseCollector collector(run);
  for (std::size_t a = 0; a < run.assets.size(); ++a) {
    AssetVerdict& asset = run.assets[a];
    const auto own = std::find_if(glossaries.begin(), glossaries.end(),
                                  [&](const Glossary& glossary) { return glossary.format == asset.format; });
    for (std::size_t s = 0; s < asset.scenarios.size(); ++s) {
      ScenarioVerdict& scenario = asset.scenarios[s];
      if (!scenario.failed()) continue;
      for (Finding& finding : scenario.findings) {
        auto [key, cause] = cause_of(finding, asset.format, own != glossaries.end() ? &*own : nullptr,
                                     rare_lags.contains(&finding));
        collector.add(key, std::move(cause), a, s, finding.origin.frame, finding.cause);
      }
      if (scenario.trouble == Trouble::none) continue;
      const Cause cause = cause_of(scenario);
      collector.add(cause.title, cause, a, s, scenario.frames, scenario.trouble_cause);
    }
  }
  collector.finish();
  run.features.clear();
  for (const Glossary& glossary : glossaries) fill_feature_table(run, glossary);
}

}  // namespace rigproof::diff
