#include "plan/derived_scenarios.h"

#include <algorithm>

#include "rigproof/error.h"

namespace rigproof::run {
namespace {

unsigned time_unit_of(const Format& format, const scenarios::Catalog& catalog) {
  return std::max(format.info().units_per_second, catalog.units_per_second);
}

std::vector<bool> frames_with_events(const NativeAsset& asset, const scenarios::Scenario& scenario) {
  std::vector<bool> found;
  try {
    const auto player = asset.start(scenario.rig.value_or(""), {});
    trace::Frame frame;
    for (const scenarios::Step& step : scenario.steps) {
      if (step.verb != "advance") player->apply(step);
      for (std::size_t i = 0; i < step.frames(); ++i) {
        player->advance(step.argument().number(), frame);
        found.push_back(!frame.events.empty());
      }
    }
  } catch (const Error&) {
    return found;  // The basic scenarios report what our runtime cannot play.
  }
  return found;
}

}  // namespace

std::vector<scenarios::Derived> basic_scenarios(const Format& format, const scenarios::Catalog& catalog) {
  return scenarios::derive_scenarios(catalog, time_unit_of(format, catalog));
}

std::vector<scenarios::Derived> wide_scenarios(const Format& format, const scenarios::Catalog& catalog,
                                               const NativeAsset& asset) {
  scenarios::WideRequest request{catalog, time_unit_of(format, catalog)};
  if (!format.info().is_outside) {
    request.steps = format.info().steps;
    request.dialect = format.info().dialect;
    request.frames_with_events = [&](const auto& scenario) { return frames_with_events(asset, scenario); };
  }
  return scenarios::derive_wide_scenarios(request);
}

}  // namespace rigproof::run
