#include "scenarios/scenario.h"

#include <algorithm>

#include "scenarios/donor.h"

namespace rigproof::scenarios {

double Step::number_or(std::string_view key, double fallback) const {
  const json::Value* value = option(key);
  return value != nullptr ? value->get<double>() : fallback;
}

bool Step::boolean_or(std::string_view key, bool fallback) const {
  const json::Value* value = option(key);
  return value != nullptr ? value->get<bool>() : fallback;
}

std::string Step::string_or(std::string_view key, std::string_view fallback) const {
  const json::Value* value = option(key);
  return value != nullptr ? json::string_of(*value) : std::string(fallback);
}

std::size_t Step::frames() const {
  return verb == "advance" ? static_cast<std::size_t>(number_or("frames", 1)) : 0;
}

Step Step::of(json::Object fields) {
  std::string verb = fields.front().first;
  return {std::move(verb), std::move(fields)};
}

Step Step::advance(double seconds, std::size_t frames) {
  Step step = of({{"advance", seconds}});
  if (frames != 1) step.fields["frames"] = frames;
  return step;
}

std::size_t Scenario::frames() const {
  std::size_t total = 0;
  for (const Step& step : steps) total += step.frames();
  return total;
}

std::vector<std::filesystem::path> Scenario::files() const {
  std::vector<std::filesystem::path> all{asset};
  if (atlases) all.insert(all.end(), atlases->begin(), atlases->end());
  const auto add = [&](const std::filesystem::path& file) {
    if (file.is_absolute() && std::ranges::find(all, file) == all.end()) all.push_back(file);
  };
  for (const Step& step : steps) {
    const std::optional<Donor> donor = donor_of(step.fields);
    if (!donor) continue;
    add(donor->asset);
    if (donor->atlases) std::ranges::for_each(*donor->atlases, add);
  }
  return all;
}

json::Value to_json(const Scenario& scenario, const std::filesystem::path& base) {
  const auto path_text = [&](const std::filesystem::path& path) {
    return (base.empty() ? path : path.lexically_relative(base)).generic_string();
  };
  json::Value object =
      json::Object{{"scenario", 1}, {"name", scenario.name}, {"asset", path_text(scenario.asset)}};
  if (scenario.atlases) {
    json::Value& atlases = object["atlases"] = json::Array{};
    for (const auto& atlas : *scenario.atlases) atlases.push_back(path_text(atlas));
  }
  if (scenario.rig) object["rig"] = *scenario.rig;
  json::Value& steps = object["steps"] = json::Array{};
  for (const Step& step : scenario.steps) {
    json::Value fields = step.fields;
    rewrite_paths(fields,
                  [&](const auto& path) { return path.is_absolute() ? path_text(path) : path.string(); });
    steps.push_back(std::move(fields));
  }
  return object;
}

}  // namespace rigproof::scenarios
