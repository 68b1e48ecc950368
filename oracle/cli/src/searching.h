#pragma once

#include "arguments.h"
#include "console.h"
#include "run/expectations.h"
#include "run/settings.h"

namespace rigproof::cli {

/// The part of `explore` that comes before the reports. It prints the first few failures as they come.
diff::RunVerdict run_search(const Arguments& arguments, const run::Settings& settings,
                            const std::filesystem::path& out, const run::Expectations& expectations,
                            Console& console);

/// Returns 0 once the small case is written, and throws if there is none.
int shrink_command(const Arguments& arguments, const run::Settings& settings);

}  // namespace rigproof::cli
