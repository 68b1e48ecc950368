#pragma once

#include "arguments.h"
#include "run/settings.h"

namespace rigproof::cli {

/// From the flags, or else the environment. Nothing if this command is to use no cache. Throws Error.
std::optional<run::CacheSettings> cache_from(const Arguments& arguments);

}  // namespace rigproof::cli
