#pragma once

#include "explore/case_kit.h"

namespace rigproof::formats {

/// Generates DragonBones JSON, and shrinks JSON and binary skeletons. docs/explore.md says what it covers.
const explore::CaseKit& dragonbones_kit();

}  // namespace rigproof::formats
