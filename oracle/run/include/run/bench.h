#pragma once

#include "common/json_value.h"
#include "run/format.h"
#include "run/settings.h"

namespace rigproof::run {

struct BenchOptions {
  bool with_reference = false;
  /// How much of the processor's time to spend on playing.
  double seconds = 1;
  /// More than one make a crowd, which `Settings::jobs` threads share.
  std::size_t instances = 1;
};

/// Times the one scenario in `settings.paths`. docs/performance.md explains the members of the result.
json::Value bench(const Settings& settings, Formats formats, const BenchOptions& options);

}  // namespace rigproof::run
