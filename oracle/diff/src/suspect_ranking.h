#pragma once

#include "diff/verdict.h"

namespace rigproof::diff {

/// Orders each finding's suspects by how well they separate the run's failing scenarios from its passing
/// ones. A finding that looked like noise becomes logic if it shares its suspect with clear failures.
void rank_suspects(RunVerdict& run);

}  // namespace rigproof::diff
