#pragma once

#include <cstddef>

namespace rigproof::diff {

/// Inspecting one thing may take time in proportion to the whole rig. Where it only sharpens a diagnosis, it
/// is done for this many things of a scenario, so that a failing check stays linear.
constexpr std::size_t max_inspected_things = 256;

}  // namespace rigproof::diff
