#pragma once

#include "arguments.h"
#include "run/format.h"
#include "run/settings.h"

namespace rigproof::cli {

/// Throws Error on bad usage.
run::Settings settings_from(const Arguments& arguments, run::Formats formats);

}  // namespace rigproof::cli
