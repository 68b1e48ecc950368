#pragma once

#include <span>
#include <string>
#include <vector>

#include "diff/verdict.h"

// Comparing one failure with another: with its entry in a list of known failures, or with an earlier run.
namespace rigproof::diff {

/// All that went wrong in a scenario, its trouble included.
std::vector<Symptom> symptoms_of(const ScenarioVerdict& scenario);

/// A phrase for each symptom that `bounds` do not allow: one of a new kind, one that starts earlier, one that
/// happens more often, or one whose error is clearly larger.
std::vector<std::string> beyond(std::span<const Symptom> bounds, std::span<const Symptom> symptoms);

/// `bones/position from frame 3 by 0.52`, or `events/missing from frame 0 x2`.
std::string to_text(const Symptom& symptom);

/// Says of each scenario how it has changed since `baseline`.
void mark_changes(RunVerdict& run, const RunVerdict& baseline);

}  // namespace rigproof::diff
