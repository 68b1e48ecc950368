#pragma once

#include <set>

#include "diff/verdict.h"

namespace rigproof::diff {

/// Orders each finding's suspects by how well they separate the run's failing scenarios from its passing
/// ones. What looked like noise or a boundary flip becomes logic if it shares its suspect with clear
/// failures. Returns the lags that are too rare to be the port's habit, and so are blamed on their first
/// suspect.
std::set<const Finding*> rank_suspects(RunVerdict& run);

}  // namespace rigproof::diff
