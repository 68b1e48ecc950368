#include "diagnose/feature_table.h"

#include <algorithm>

namespace rigproof::diff {
namespace {

/// `wanted` says whether the run compares the feature's group where it can.
void count_feature(const RunVerdict& run, const ScenarioVerdict& scenario, const Feature& feature,
                   bool wanted, FeatureRow& row) {
  const bool blamed = std::ranges::any_of(scenario.findings, [&](const Finding& finding) {
    // A renderer's mistake may have the name of a feature, such as `trim`.
    return finding.cause && finding.origin.group != "pixels" &&
           run.causes[*finding.cause].suspect == feature.name;
  });
  if (blamed) {
    ++row.failed;
    return;
  }
  if (!trace::contains(scenario.features, feature.name) || !(scenario.passed() || scenario.failed())) return;
  if (scenario.trouble == Trouble::unsupported) {
    row.refused += wanted ? 1 : 0;
    return;
  }
  const bool in_any_group = feature.group.empty();
  if (!in_any_group && !trace::contains(scenario.compared, feature.group)) return;
  if (trace::contains(scenario.unseen_features, feature.name)) return;
  const bool wrong =
      in_any_group ? !scenario.wrong_groups.empty() : trace::contains(scenario.wrong_groups, feature.group);
  // Such as `events:sound`. What was left out may have been this feature's.
  const bool in_part = std::ranges::any_of(scenario.not_compared, [&](const auto& word) {
    return word.starts_with(std::string(feature.group) + ":");
  });
  ++(wrong || in_part || scenario.trouble != Trouble::none ? row.inconclusive : row.passed);
}

bool compares_group(const RunVerdict& run, std::string_view group) {
  if (trace::contains(run.ignored, group)) return false;
  return group.empty() || trace::contains(run.required, group) ||
         std::ranges::any_of(run.assets, [&](const AssetVerdict& asset) {
           return std::ranges::any_of(asset.scenarios, [&](const ScenarioVerdict& scenario) {
             return trace::contains(scenario.compared, group);
           });
         });
}

}  // namespace

void fill_feature_table(RunVerdict& run, const Glossary& glossary) {
  const auto of_format = [&](const AssetVerdict& asset) { return asset.format == glossary.format; };
  if (std::none_of(run.assets.begin(), run.assets.end(), of_format)) return;
  for (const Feature& feature : glossary.features) {
    FeatureRow row{std::string(glossary.format), std::string(feature.name)};
    const auto& unlisted = run.unlisted.passes_by_feature;
    if (const auto passes = unlisted.find(row.feature); passes != unlisted.end()) row.passed = passes->second;
    const bool wanted = compares_group(run, feature.group);
    for (const AssetVerdict& asset : run.assets) {
      if (!of_format(asset)) continue;
      for (const ScenarioVerdict& scenario : asset.scenarios)
        count_feature(run, scenario, feature, wanted, row);
    }
    run.features.push_back(std::move(row));
  }
}

}  // namespace rigproof::diff
