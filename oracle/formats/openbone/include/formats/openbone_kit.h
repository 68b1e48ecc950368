#pragma once

#include "explore/case_kit.h"

namespace rigproof::formats {

/// Generates and shrinks OpenBone cases. With no live reference, a port is compared with our runtime.
const explore::CaseKit& openbone_kit();

}  // namespace rigproof::formats
