#include "plan/derived_scenarios.h"

#include <algorithm>

#include "judge/native_run.h"

namespace rigproof::run {
namespace {

unsigned time_unit_of(const Format& format, const scenarios::Catalog& catalog) {
  return std::max(format.info().units_per_second, catalog.units_per_second);
}

/// It stops where our runtime cannot play on, which the basic scenarios report.
std::vector<bool> frames_with_events(NativeRun run) {
  std::vector<bool> found;
  while (run.follow()) found.push_back(!run.frame().events.empty());
  return found;
}

}  // namespace

std::vector<scenarios::Derived> basic_scenarios(const Format& format, const scenarios::Catalog& catalog) {
  return scenarios::derive_scenarios(catalog, time_unit_of(format, catalog));
}

scenarios::WideSuite wide_scenarios(const Format& format, const scenarios::Catalog& catalog,
                                    std::span<const scenarios::Derived> basic,
                                    const std::shared_ptr<const NativeAsset>& asset) {
  scenarios::WideRequest request{catalog, basic, time_unit_of(format, catalog)};
  if (!format.info().is_outside) {
    request.steps = format.info().steps;
    request.dialect = format.info().dialect;
    request.frames_with_events = [&](const auto& scenario) {
      return frames_with_events(
          NativeRun({.format = format, .asset = asset, .scenario = scenario, .notes_coverage = false}));
    };
  }
  return scenarios::derive_wide_scenarios(request);
}

}  // namespace rigproof::run
