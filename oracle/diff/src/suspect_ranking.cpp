#include "suspect_ranking.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "origins.h"

namespace rigproof::diff {
namespace {

using Counts = std::map<std::string, double>;

/// The findings of one channel in one format, and how many scenarios could have shown one for each feature.
struct Population {
  std::vector<Finding*> findings;
  Counts exercised;
};

std::vector<Suspect>::iterator find_suspect(Finding& finding, const std::string& feature) {
  return std::find_if(finding.suspects.begin(), finding.suspects.end(),
                      [&](const Suspect& suspect) { return suspect.feature == feature; });
}

/// A feature scores high if it acts on many of the findings, if few scenarios exercise it without one, and if
/// the other things that it acts on in those frames are wrong too.
Counts score_features(const std::vector<Finding*>& findings, const Counts& exercised) {
  Counts hits;
  Counts shares;
  Counts positions;
  for (const Finding* finding : findings) {
    for (std::size_t i = 0; i < finding->suspects.size(); ++i) {
      const Suspect& suspect = finding->suspects[i];
      hits[suspect.feature] += 1;
      shares[suspect.feature] += suspect.share_wrong;
      positions[suspect.feature] += static_cast<double>(i);
    }
  }
  Counts scores;
  for (const auto& [feature, count] : hits) {
    const auto uses = exercised.find(feature);
    const double precision = count / std::max(count, uses != exercised.end() ? uses->second : 0);
    const double recall = count / static_cast<double>(findings.size());
    const double company = 0.2 + 0.8 * shares[feature] / count;
    // A format lists the most particular influence first, which settles near ties.
    const double particularity = 1 / (1 + 0.05 * positions[feature] / count);
    scores[feature] = precision * std::sqrt(recall) * company * particularity;
  }
  return scores;
}

/// Puts `feature` first in each finding that suspects it, and takes those findings out of `open`.
void settle(std::vector<Finding*>& open, const std::string& feature) {
  std::erase_if(open, [&](Finding* finding) {
    const auto suspect = find_suspect(*finding, feature);
    if (suspect == finding->suspects.end()) return false;
    std::rotate(finding->suspects.begin(), suspect, suspect + 1);
    if (finding->pattern == Pattern::noise) {
      finding->pattern = Pattern::logic;
      finding->note = "small here, but it shares its suspect with failures far beyond the tolerance";
    }
    return true;
  });
}

// The best feature takes the findings that it can explain, and the rest are scored anew, so that a rare bug
// is not drowned by a common one.
void rank(Population& population) {
  std::vector<Finding*> clear;
  std::copy_if(population.findings.begin(), population.findings.end(), std::back_inserter(clear),
               [](const Finding* finding) { return finding->pattern != Pattern::noise; });

  const Counts overall = score_features(population.findings, population.exercised);
  std::vector<std::string> chosen;
  for (std::vector<Finding*> open = population.findings; !clear.empty();) {
    const Counts scores = score_features(open, population.exercised);
    const Counts of_clear = score_features(clear, population.exercised);
    const auto best = std::max_element(
        of_clear.begin(), of_clear.end(),
        [&](const auto& one, const auto& other) { return scores.at(one.first) < scores.at(other.first); });
    chosen.push_back(best->first);
    const auto explained = [&](Finding* finding) {
      return find_suspect(*finding, best->first) != finding->suspects.end();
    };
    std::erase_if(open, explained);
    std::erase_if(clear, explained);
  }

  for (Finding* finding : population.findings) {
    std::stable_sort(finding->suspects.begin(), finding->suspects.end(),
                     [&](const Suspect& one, const Suspect& other) {
                       return overall.at(one.feature) > overall.at(other.feature);
                     });
  }
  for (const std::string& feature : chosen) settle(population.findings, feature);
}

}  // namespace

void rank_suspects(RunVerdict& run) {
  std::map<std::pair<std::string, std::string>, Population> populations;
  for (AssetVerdict& asset : run.assets) {
    for (ScenarioVerdict& scenario : asset.scenarios) {
      for (Finding& finding : scenario.findings) {
        if (finding.suspects.empty() || finding.pattern == Pattern::defect ||
            finding.pattern == Pattern::lag || finding.pattern == Pattern::boundary) {
          continue;
        }
        populations[{asset.format, channel_of(finding.origin)}].findings.push_back(&finding);
      }
    }
  }
  for (auto& [key, population] : populations) {
    const std::string& group = population.findings.front()->origin.group;
    for (const AssetVerdict& asset : run.assets) {
      for (const ScenarioVerdict& scenario : asset.scenarios) {
        if (asset.format != key.first || !trace::contains(scenario.compared, group)) continue;
        for (const std::string& feature : scenario.features) population.exercised[feature] += 1;
      }
    }
    rank(population);
  }
}

}  // namespace rigproof::diff
