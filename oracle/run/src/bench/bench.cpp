#include "run/bench.h"

#include <fmt/core.h>

#include <algorithm>

#include "bench/timing.h"
#include "plan/single_scenario.h"
#include "rigproof/error.h"

namespace rigproof::run {
namespace {

/// Adds the median under `name` and the least under `best_NAME`, each times `unit`.
void add_times(json::Value& result, const std::string& name, std::vector<double> times, double unit) {
  if (times.empty()) return;
  std::sort(times.begin(), times.end());
  const auto in_four_digits = [&](double time) { return std::stod(fmt::format("{:.3e}", time * unit)); };
  result[name] = in_four_digits(times[(times.size() - 1) / 2]);
  result["best_" + name] = in_four_digits(times.front());
}

}  // namespace

json::Value bench(const Settings& settings, Formats formats, const BenchOptions& options) {
  const Found found = find_scenario_file(settings, formats);
  const std::string unplayable =
      why_unplayable(*found.format, found.path, "`bench` cannot time such a format");
  if (!unplayable.empty()) throw Error(unplayable);
  Worker worker(settings);
  const AssetPlan plan = plan_scenario_file(found, Purpose::play, settings, worker);
  const Job& job = plan.jobs.front();
  const Format& format = *plan.format;
  const auto chosen = settings.references.find(format.info().name);
  const bool is_native =
      !options.with_reference || (chosen != settings.references.end() && chosen->second == "native");
  Timings timings;
  try {
    if (job.scenario.frames() == 0) throw Error("has no frame to time");
    timings = (is_native ? time_native : time_reference)(format, job, settings, options);
  } catch (const Error& error) {
    throw Error(settings.paths.front().string(), error.what());
  }

  json::Value result = json::Object{{"scenario", job.scenario.name},  {"format", format.info().name},
                                    {"producer", timings.producer},   {"frames", job.scenario.frames()},
                                    {"instances", options.instances}, {"threads", timings.threads},
                                    {"passes", timings.passes.size()}};
  const double to_us_per_frame = 1e6 / static_cast<double>(job.scenario.frames() * options.instances);
  add_times(result, "us_per_frame", std::move(timings.passes), to_us_per_frame);
  add_times(result, "us_one_by_one", std::move(timings.passes_one_by_one), to_us_per_frame);
  add_times(result, "us_per_advance", std::move(timings.bare_passes), to_us_per_frame);
  add_times(result, "load_ms", std::move(timings.loads), 1e3);
  if (timings.bytes_per_instance) result["bytes_per_instance"] = *timings.bytes_per_instance;
  result["vertex_sum"] = timings.vertex_sum;
  return result;
}

}  // namespace rigproof::run
