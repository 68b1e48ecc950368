#include "diagnose/switch_blame.h"

#include <algorithm>

namespace rigproof::diff {
namespace {

using SwitchList = std::vector<SwitchMet>;

Variation toggling(const SwitchList& switches) {
  Variation variation;
  for (const SwitchMet& one : switches) variation.toggled.insert(one.name);
  return variation;
}

/// Each alone, then the defects that the expected side has, those that it lacks, and all.
std::vector<SwitchList> guesses_from(const SwitchList& met) {
  std::vector<SwitchList> guesses;
  SwitchList present;
  SwitchList absent;
  for (const SwitchMet& one : met) {
    guesses.push_back({one});
    if (!one.is_choice) (one.is_flipped ? absent : present).push_back(one);
  }
  if (present.size() > 1) guesses.push_back(present);
  if (absent.size() > 1) guesses.push_back(absent);
  if (met.size() > std::max({present.size(), absent.size(), std::size_t{1}})) guesses.push_back(met);
  return guesses;
}

void blame(Finding& finding, const SwitchList& switches) {
  for (auto one = switches.rbegin(); one != switches.rend(); ++one) {
    const char* detail =
        one->is_choice ? "a point on which runtimes disagree" : "a known defect of the reference";
    finding.suspects.insert(finding.suspects.begin(), {one->name, detail});
  }
  const SwitchMet& first = switches.front();
  finding.pattern = first.is_choice ? Pattern::choice : Pattern::defect;
  finding.has_defect = !first.is_choice && first.is_flipped;
  finding.note = std::string("the runtime under test gives what ours gives with ") +
                 (first.is_choice      ? "that choice made the other way"
                  : finding.has_defect ? "that defect of the reference switched on"
                                       : "the reference's defects switched off");
}

}  // namespace

bool blame_switches(Finding& finding, const Witness& witness,
                    const std::function<bool(const Variation&)>& is_explained) {
  for (SwitchList& guess : guesses_from(witness.switches_met())) {
    if (!is_explained(toggling(guess))) continue;
    for (std::size_t i = guess.size(); i-- > 0 && guess.size() > 1;) {
      SwitchList fewer = guess;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (is_explained(toggling(fewer))) guess = std::move(fewer);
    }
    blame(finding, guess);
    return true;
  }
  return false;
}

}  // namespace rigproof::diff
