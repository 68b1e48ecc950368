#pragma once

#include "explore/case_kit.h"
#include "run/format.h"

namespace rigproof::formats {

/// `.obone` and `.obonb` documents. Their reference is OpenBone's published conformance suite.
const run::Format& openbone();
/// Generates and shrinks OpenBone cases. With no live reference, a port is compared with our runtime.
const explore::CaseKit& openbone_kit();
/// The experiments that test a failure's suspects, and the hints that fit only some failures.
const run::Diagnostics& openbone_diagnostics();

}  // namespace rigproof::formats
