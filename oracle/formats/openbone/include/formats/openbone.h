#pragma once

#include "run/format.h"

namespace rigproof::formats {

/// `.obone` and `.obonb` documents. Their reference is OpenBone's published conformance suite.
const run::Format& openbone();

}  // namespace rigproof::formats
