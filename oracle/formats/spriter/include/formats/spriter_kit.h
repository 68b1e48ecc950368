#pragma once

#include "explore/case_kit.h"

namespace rigproof::formats {

/// Generates and shrinks Spriter cases, as SCML and as SCON.
const explore::CaseKit& spriter_kit();

}  // namespace rigproof::formats
