#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/plan.h"
#include "run/bench.h"

namespace rigproof::run {

/// What one runtime took, in seconds, for each load and for all frames of each pass through the scenario.
struct Timings {
  std::string producer;
  std::vector<double> loads;
  std::vector<double> passes;
  /// Of a crowd whose rigs each have a call of their own.
  std::vector<double> passes_one_by_one;
  double vertex_sum = 0;
  /// Of a reference, whose advance computes no vertices.
  std::vector<double> bare_passes;
  std::size_t threads = 1;
  std::optional<std::size_t> bytes_per_instance;
};

Timings time_native(const Format& format, const Job& job, const Settings& settings,
                    const BenchOptions& options);

/// Runs the script `bench.js` beside the format's driver; see oracle/run/node/timing.js.
Timings time_reference(const Format& format, const Job& job, const Settings& settings,
                       const BenchOptions& options);

}  // namespace rigproof::run
