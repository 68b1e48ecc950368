#pragma once

#include "explore/commands.h"

namespace rigproof::cli {

/// The formats that `explore` and `shrink` know. The first is the default.
explore::Kits registered_kits();

}  // namespace rigproof::cli
