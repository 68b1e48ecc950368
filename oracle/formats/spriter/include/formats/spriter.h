#pragma once

#include "explore/case_kit.h"
#include "run/format.h"

namespace rigproof::formats {

/// SCML and SCON, with SBC Games' player as the reference. See docs/spriter.md.
const run::Format& spriter();
/// Generates and shrinks Spriter cases, as SCML and as SCON.
const explore::CaseKit& spriter_kit();

}  // namespace rigproof::formats
