#pragma once

#include "explore/case_kit.h"

// Shrink edits that know how the parts of a skeleton refer to each other.
namespace rigproof::formats::dragonbones_kit_parts {

std::vector<explore::Pass> skeleton_passes();
/// Drops the timelines, skin entries and constraints of what is gone.
void drop_dangling(explore::Case& edited);

}  // namespace rigproof::formats::dragonbones_kit_parts
