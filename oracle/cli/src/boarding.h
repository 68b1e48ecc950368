#pragma once

#include "arguments.h"
#include "run/settings.h"

namespace rigproof::cli {

/// Returns 2 if a report could not be read, although the board of the others is written.
int board_command(const Arguments& arguments, const run::Settings& settings);

}  // namespace rigproof::cli
