#pragma once

#include "run/format.h"

namespace rigproof::cli {

/// The first that claims a file gets it.
run::Formats registered_formats();

}  // namespace rigproof::cli
