#include "diagnose/experiments.h"

#include <algorithm>

namespace rigproof::diff {

void run_experiments(Finding& finding, const Witness& witness,
                     const std::function<bool(const Variation&)>& is_explained) {
  const bool lacks_slot = finding.origin.subject.kind == "slot" && finding.origin.subject.part == "missing";
  const std::vector<Experiment> experiments = witness.experiments();
  for (std::size_t i = 0; i < experiments.size(); ++i) {
    const auto suspect = std::ranges::find(finding.suspects, experiments[i].feature, &Suspect::feature);
    const bool is_open = suspect != finding.suspects.end() ? suspect->experiment.empty()
                                                           : lacks_slot && experiments[i].hides_slots;
    if (!is_open || !is_explained({.experiment = i})) continue;
    // Where our runtime gives the actual value as it is, any change that is beside the point does too.
    if (is_explained({})) return;
    note_outcome(finding, experiments[i]);
  }
}

void note_outcome(Finding& finding, const Experiment& experiment) {
  auto suspect = std::ranges::find(finding.suspects, experiment.feature, &Suspect::feature);
  if (suspect == finding.suspects.end())
    suspect = finding.suspects.insert(finding.suspects.begin(), {.feature = experiment.feature});
  if (suspect->experiment.empty()) suspect->experiment = experiment.outcome;
}

bool follow_to(Witness& witness, std::size_t frame) {
  while (witness.frame().number < frame) {
    if (!witness.follow()) return false;
  }
  return true;
}

}  // namespace rigproof::diff
