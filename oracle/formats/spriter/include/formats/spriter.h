#pragma once

#include "run/format.h"

namespace rigproof::formats {

/// SCML and SCON, with SBC Games' player as the reference. See docs/spriter.md.
const run::Format& spriter();

}  // namespace rigproof::formats
