#include "feature_table.h"

#include <algorithm>

namespace rigproof::diff {
namespace {

void count_feature(const RunVerdict& run, const ScenarioVerdict& scenario, const Feature& feature,
                   FeatureRow& row) {
  const bool blamed =
      std::any_of(scenario.findings.begin(), scenario.findings.end(), [&](const Finding& finding) {
        return finding.cause && run.causes[*finding.cause].suspect == feature.name;
      });
  const bool in_any_group = feature.group.empty();
  if (blamed) {
    ++row.failed;
  } else if (trace::contains(scenario.features, feature.name) && (scenario.passed() || scenario.failed()) &&
             (in_any_group || trace::contains(scenario.compared, feature.group))) {
    const bool wrong =
        in_any_group ? !scenario.wrong_groups.empty() : trace::contains(scenario.wrong_groups, feature.group);
    // Such as `events:sound`. What was left out may have been this feature's.
    const bool in_part =
        std::any_of(scenario.not_compared.begin(), scenario.not_compared.end(),
                    [&](const auto& word) { return word.starts_with(std::string(feature.group) + ":"); });
    ++(wrong || in_part || scenario.trouble != Trouble::none ? row.inconclusive : row.passed);
  }
}

}  // namespace

void fill_feature_table(RunVerdict& run, const Glossary& glossary) {
  const auto of_format = [&](const AssetVerdict& asset) { return asset.format == glossary.format; };
  if (std::none_of(run.assets.begin(), run.assets.end(), of_format)) return;
  for (const Feature& feature : glossary.features) {
    FeatureRow row{std::string(glossary.format), std::string(feature.name)};
    const auto& unlisted = run.unlisted.passes_by_feature;
    if (const auto passes = unlisted.find(row.feature); passes != unlisted.end()) row.passed = passes->second;
    for (const AssetVerdict& asset : run.assets) {
      if (!of_format(asset)) continue;
      for (const ScenarioVerdict& scenario : asset.scenarios) count_feature(run, scenario, feature, row);
    }
    run.features.push_back(std::move(row));
  }
}

}  // namespace rigproof::diff
