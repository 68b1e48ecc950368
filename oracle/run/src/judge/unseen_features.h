#pragma once

#include "diff/verdict.h"
#include "judge/native_run.h"

namespace rigproof::run {

/// Tweens and clocks count as features of `bones`, but they also act on slots and on nested rigs. Where slots
/// were not compared, this finds those that acted on no compared bone. `run` has yet to play the scenario.
std::vector<std::string> unseen_features(NativeRun& run, std::span<const diff::Feature> features,
                                         const diff::ScenarioVerdict& verdict);

}  // namespace rigproof::run
