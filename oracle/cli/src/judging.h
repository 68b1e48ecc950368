#pragma once

#include "arguments.h"
#include "run/settings.h"

// The commands that end in a verdict. Each returns the exit status.
namespace rigproof::cli {

int check_command(const Arguments& arguments, const run::Settings& settings);
int explore_command(const Arguments& arguments, const run::Settings& settings);
int diff_command(const Arguments& arguments, const run::Settings& settings);
int merge_command(const Arguments& arguments, const run::Settings& settings);

}  // namespace rigproof::cli
