#pragma once

#include <optional>
#include <string>

#include "diff/verdict.h"
#include "samples.h"

// Guesses about a wrong bone or wrong vertices that need no replay. `parent` is the expected matrix of the
// bone that the thing hangs on.
namespace rigproof::diff {

/// How the actual thing is the expected one mirrored, or nothing if it is not.
std::string sign_note(const Difference& origin, const Sample& sample, const std::optional<Matrix>& parent);

/// Suspects `skew` if a slot is drawn as by an engine whose sprites have only a rotation and two scales.
void blame_lost_skew(Finding& finding, const Sample& sample, const std::optional<Matrix>& parent);

}  // namespace rigproof::diff
