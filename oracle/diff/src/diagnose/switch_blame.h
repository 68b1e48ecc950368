#pragma once

#include <functional>

#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

/// Looks for the fewest of the switches met that, set the other way, give what the runtime under test gives.
/// If there are such, it makes the finding theirs and returns true.
bool blame_switches(Finding& finding, const Witness& witness,
                    const std::function<bool(const Variation&)>& is_explained);

}  // namespace rigproof::diff
