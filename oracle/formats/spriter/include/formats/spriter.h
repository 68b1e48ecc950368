#pragma once

#include "explore/case_kit.h"
#include "run/format.h"

namespace rigproof::formats {

/// SCML and SCON, with SBC Games' player as the reference. See docs/spriter.md.
const run::Format& spriter();
/// Generates and shrinks Spriter cases, as SCML and as SCON.
const explore::CaseKit& spriter_kit();
/// The experiments that test a failure's suspects, and the hints that fit only some failures.
const run::Diagnostics& spriter_diagnostics();

}  // namespace rigproof::formats
