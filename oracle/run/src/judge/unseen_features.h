#pragma once

#include "diff/verdict.h"
#include "judge/job_sources.h"

namespace rigproof::run {

/// Tweens and clocks count as features of `bones`, but they also act on slots and on nested rigs. Where slots
/// were not compared, this finds those that acted on no compared bone.
std::vector<std::string> unseen_features(const JobSources& sources, const diff::Switches& flipped,
                                         const diff::ScenarioVerdict& verdict);

}  // namespace rigproof::run
