#pragma once

#include "run/format.h"

namespace rigproof::formats {

/// DragonBones 4.0 to 5.6, JSON and binary. docs/dragonbones-traces.md has its steps and groups.
const run::Format& dragonbones();

}  // namespace rigproof::formats
