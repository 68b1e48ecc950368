#pragma once

#include "judge/job_sources.h"

namespace rigproof::run {

/// Plays one job on both sides. Whatever goes wrong ends up in the verdict.
diff::ScenarioVerdict judge(const JobSources& sources);

}  // namespace rigproof::run
