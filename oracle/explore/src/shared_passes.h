#pragma once

#include "explore/case_kit.h"

// The edits that need no knowledge of a format.
namespace rigproof::explore {

/// Drops files that only accompany the asset, and drops, merges and shortens steps.
std::vector<Pass> step_passes();
/// Removes items and members level by level, then digits. `rules` outlives the passes.
std::vector<Pass> tree_passes(const TreeRules& rules);

/// Drops all that follows a frame.
void end_after_frame(Case& one, std::size_t frame);

}  // namespace rigproof::explore
