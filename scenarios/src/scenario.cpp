#include "scenarios/scenario.h"

namespace rigproof::scenarios {

double Step::number_or(std::string_view key, double fallback) const {
  const json::Value* value = option(key);
  return value != nullptr ? value->number() : fallback;
}

bool Step::boolean_or(std::string_view key, bool fallback) const {
  const json::Value* value = option(key);
  return value != nullptr ? value->boolean() : fallback;
}

std::string Step::string_or(std::string_view key, std::string_view fallback) const {
  const json::Value* value = option(key);
  return value != nullptr ? value->string() : std::string(fallback);
}

std::size_t Step::frames() const {
  return verb == "advance" ? static_cast<std::size_t>(number_or("frames", 1)) : 0;
}

Step Step::of(json::Object fields) {
  std::string verb = fields.at(0).key;
  return {std::move(verb), std::move(fields)};
}

Step Step::advance(double seconds, std::size_t frames) {
  Step step = of({{"advance", seconds}});
  if (frames != 1) step.fields.set("frames", frames);
  return step;
}

std::size_t Scenario::frames() const {
  std::size_t total = 0;
  for (const Step& step : steps) total += step.frames();
  return total;
}

json::Value to_json(const Scenario& scenario, const std::filesystem::path& base) {
  const auto path_text = [&](const std::filesystem::path& path) {
    return (base.empty() ? path : path.lexically_relative(base)).generic_string();
  };
  json::Value object =
      json::Object{{"scenario", 1}, {"name", scenario.name}, {"asset", path_text(scenario.asset)}};
  if (scenario.atlases) {
    json::Value& atlases = object.set("atlases", json::Array{});
    for (const auto& atlas : *scenario.atlases) atlases.push(path_text(atlas));
  }
  if (scenario.rig) object.set("rig", *scenario.rig);
  json::Value& steps = object.set("steps", json::Array{});
  for (const Step& step : scenario.steps) steps.push(step.fields);
  return object;
}

}  // namespace rigproof::scenarios
