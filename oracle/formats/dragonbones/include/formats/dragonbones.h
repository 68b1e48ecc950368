#pragma once

#include "explore/case_kit.h"
#include "run/format.h"

namespace rigproof::formats {

/// DragonBones 4.0 to 5.6, JSON and binary. docs/dragonbones-traces.md has its steps and groups.
const run::Format& dragonbones();
/// Generates DragonBones JSON, and shrinks JSON and binary skeletons. docs/explore.md says what it covers.
const explore::CaseKit& dragonbones_kit();
/// The experiments that test a failure's suspects, and the hints that fit only some failures.
const run::Diagnostics& dragonbones_diagnostics();

}  // namespace rigproof::formats
