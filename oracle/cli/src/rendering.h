#pragma once

#include "arguments.h"
#include "run/settings.h"

namespace rigproof::cli {

int render_command(const Arguments& arguments, const run::Settings& settings);

}  // namespace rigproof::cli
