#pragma once

#include <optional>
#include <string>

#include "diagnose/samples.h"
#include "diff/verdict.h"

// Guesses about a wrong bone or wrong vertices that need no replay. `parent` is the expected matrix of the
// bone that the thing hangs on.
namespace rigproof::diff {

/// How the actual thing is the expected one mirrored, or nothing if it is not.
std::string sign_note(const Difference& origin, const Sample& sample, const std::optional<Matrix>& parent);

/// Suspects `skew` or `mirroring` if a slot is drawn as by an engine whose sprites cannot have it, and no
/// experiment has explained it.
void blame_lost_shape(Finding& finding, const Sample& sample, const std::optional<Matrix>& parent);

}  // namespace rigproof::diff
