#pragma once

#include "sides.h"

namespace rigproof::run {

/// Plays one job on both sides. Whatever goes wrong ends up in the verdict.
diff::ScenarioVerdict judge(const Sides& sides);

}  // namespace rigproof::run
