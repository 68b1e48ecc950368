#include "scenarios/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"
#include "scenarios/donor.h"

namespace rigproof::scenarios {
namespace {

void check_keys(json::View object, const std::vector<std::string>& known) {
  for (const json::ViewMember member : object.members()) {
    if (std::find(known.begin(), known.end(), member.key) == known.end()) {
      object.fail(unknown_name("key", member.key, known));
    }
  }
}

void check_type(json::View value, FieldType type) {
  using Limits = std::numeric_limits<std::int32_t>;
  switch (type) {
    case FieldType::boolean:
      (void)value.boolean();
      break;
    case FieldType::number:
      (void)value.number();
      break;
    case FieldType::seconds:
      if (value.number() < 0) value.fail(fmt::format("expected 0 or more seconds, found {}", value.number()));
      break;
    case FieldType::integer:
    case FieldType::count:
      (void)value.integer(type == FieldType::count ? 0 : Limits::min(), Limits::max());
      break;
    case FieldType::string_or_null:
      if (!value.is(json::Type::null)) (void)value.string();
      break;
    case FieldType::string:
    case FieldType::animation:
      (void)value.string();
      break;
    case FieldType::strings:
    case FieldType::rig_path:
    case FieldType::numbers:
      for (const json::View item : value.items()) {
        check_type(item, type == FieldType::numbers ? FieldType::number : FieldType::string);
      }
      break;
    case FieldType::yes:
      if (!value.boolean()) value.fail("expected true");
      break;
    case FieldType::donor:
      check_keys(value, {"asset", "atlases", "rig"});
      for (const json::ViewMember member : value.members())
        check_type(member.value, member.key == "atlases" ? FieldType::strings : FieldType::string);
      break;
    case FieldType::any:
      break;
  }
}

std::vector<FieldRule> fields_of(const StepRule& rule) {
  std::vector<FieldRule> fields{rule.verb};
  fields.insert(fields.end(), rule.options.begin(), rule.options.end());
  return fields;
}

/// Of the rules whose verb the step has, the one that knows most of its keys.
const StepRule& rule_for(json::View step, const std::vector<StepRule>& rules) {
  const StepRule* best = nullptr;
  std::ptrdiff_t most_known = 0;
  std::vector<std::string> verbs;
  for (const StepRule& rule : rules) {
    verbs.emplace_back(rule.verb.key);
    if (!step.find(rule.verb.key)) continue;
    const auto known =
        1 + std::count_if(rule.options.begin(), rule.options.end(),
                          [&](const FieldRule& option) { return step.find(option.key).has_value(); });
    if (known > most_known) best = &rule;
    most_known = std::max(most_known, known);
  }
  if (best != nullptr) return *best;
  if (step.size() == 0) step.fail("the step is empty; it needs one of " + join(verbs, ", "));
  step.fail(unknown_name("step", (*step.members().begin()).key, verbs));
}

/// Tells which fields name an animation of the scenario's own rig. It is shown the steps in order.
class OwnAnimations {
 public:
  bool named_by(const StepRule& rule, const FieldRule& field, const Step& step) {
    are_replaced_ = are_replaced_ || rule.verb.type == FieldType::donor;
    return field.type == FieldType::animation && !are_replaced_ &&
           std::ranges::none_of(rule.options, [&](const FieldRule& option) {
             return option.type == FieldType::rig_path && step.option(option.key) != nullptr;
           });
  }

 private:
  bool are_replaced_ = false;
};

struct StepReader {
  const std::vector<StepRule>& rules;
  const std::filesystem::path& base;
  const std::filesystem::path& asset;
  /// Those that the steps name, as long as the rig has its own.
  std::vector<json::View> animations = {};
  OwnAnimations own = {};

  Step read(json::View source) {
    const StepRule& rule = rule_for(source, rules);
    std::vector<std::string> keys;
    for (const FieldRule& field : fields_of(rule)) keys.emplace_back(field.key);
    check_keys(source, keys);
    Step step{std::string(rule.verb.key), json::Value(source)};
    for (const FieldRule& field : fields_of(rule)) {
      const auto value = field.required ? source.at(field.key) : source.find(field.key);
      if (!value) continue;
      check_type(*value, field.type);
      if (own.named_by(rule, field, step)) animations.push_back(*value);
      if (field.type != FieldType::donor) continue;
      json::Value& donor = step.fields[field.key] = json::Value(*value);
      if (!value->find("asset")) donor["asset"] = asset.generic_string();
      rewrite_paths(step.fields, [&](const auto& path) {
        return path == asset ? asset.generic_string() : (base / path).lexically_normal().generic_string();
      });
    }
    return step;
  }
};

/// Comes before the steps are read, since a million of them take much memory.
void check_frame_count(json::View steps) {
  std::size_t total = 0;
  for (const json::View step : steps.items()) {
    if (!step.find("advance")) continue;
    const auto frames = step.find("frames");
    total += frames ? frames->integer(0, std::numeric_limits<std::int32_t>::max()) : 1;
  }
  if (total > max_frames) {
    steps.fail(
        fmt::format("the steps yield {}; the limit is {}", counted(total, "frame"), with_commas(max_frames)));
  }
}

bool has_animation(const RigEntry& rig, std::string_view name) {
  return std::any_of(rig.animations.begin(), rig.animations.end(),
                     [&](const AnimationEntry& animation) { return animation.name == name; });
}

const RigEntry& rig_for(json::View object, const Catalog& catalog,
                        const std::vector<json::View>& animations) {
  const auto named = object.find("rig");
  std::vector<std::string> names;
  std::vector<const RigEntry*> fitting;
  for (const RigEntry& rig : catalog.rigs) {
    if (named ? rig.name == named->string() : catalog.rigs.size() == 1) return rig;
    names.push_back(rig.name);
    if (std::all_of(animations.begin(), animations.end(),
                    [&](json::View name) { return has_animation(rig, name.string()); })) {
      fitting.push_back(&rig);
    }
  }
  if (named) named->fail(unknown_name("rig", named->string(), names));
  if (fitting.size() != 1) object.fail("the scenario needs a \"rig\"; the asset has " + join(names, ", "));
  return *fitting.front();
}

}  // namespace

Scenario read_outline(json::View object, const std::filesystem::path& base) {
  const json::View version = object.at("scenario");
  if (version.number() != 1) {
    version.fail(fmt::format("this rigproof reads version 1 of scenarios, not {}", version.number()));
  }
  // The last four are what an adapter is sent, so that such a line can be saved and replayed.
  check_keys(object, {"scenario", "name", "asset", "atlases", "rig", "steps", "$schema", "id", "format",
                      "want", "encodings"});
  const auto path_of = [&](json::View path) { return (base / path.string()).lexically_normal(); };
  Scenario scenario;
  if (const auto name = object.find("name")) scenario.name = name->string();
  scenario.asset = path_of(object.at("asset"));
  if (const auto atlases = object.find("atlases")) {
    auto& paths = scenario.atlases.emplace();
    for (const json::View atlas : atlases->items()) paths.push_back(path_of(atlas));
  }
  if (const auto rig = object.find("rig")) scenario.rig = rig->string();
  return scenario;
}

Scenario read_scenario(json::View object, const std::filesystem::path& base, std::span<const StepRule> rules,
                       const Catalog& catalog) {
  std::vector<StepRule> all_rules{{{"advance", FieldType::seconds}, {{"frames", FieldType::count}}}};
  all_rules.insert(all_rules.end(), rules.begin(), rules.end());

  Scenario scenario = read_outline(object, base);
  const json::View steps = object.at("steps");
  check_frame_count(steps);
  StepReader reader{all_rules, base, scenario.asset};
  for (const json::View step : steps.items()) scenario.steps.push_back(reader.read(step));
  const std::vector<json::View>& animations = reader.animations;
  if (scenario.frames() == 0) steps.fail("no `advance` step yields a frame, so there is nothing to compare");

  const RigEntry& rig = rig_for(object, catalog, animations);
  scenario.rig = rig.name;
  for (const json::View animation : animations) {
    if (has_animation(rig, animation.string())) continue;
    std::vector<std::string> names;
    names.reserve(rig.animations.size());
    for (const AnimationEntry& known : rig.animations) names.push_back(known.name);
    animation.fail(unknown_name("animation", animation.string(), names));
  }
  return scenario;
}

void require_playable(const Scenario& scenario, std::span<const StepRule> rules, const Catalog& catalog) {
  const auto rig = std::find_if(catalog.rigs.begin(), catalog.rigs.end(),
                                [&](const RigEntry& entry) { return entry.name == scenario.rig; });
  if (rig == catalog.rigs.end()) throw Error(scenario.name, "its rig is not in the asset");
  if (scenario.frames() == 0) throw Error(scenario.name, "no step yields a frame");
  OwnAnimations own;
  for (const Step& step : scenario.steps) {
    const auto rule = std::find_if(rules.begin(), rules.end(),
                                   [&](const StepRule& known) { return known.verb.key == step.verb; });
    if (rule == rules.end()) continue;
    for (const FieldRule& field : fields_of(*rule)) {
      const json::Value* value = step.option(field.key);
      const bool names_animation = own.named_by(*rule, field, step);
      if (value == nullptr ? field.required
                           : names_animation && !has_animation(*rig, json::string_of(*value)))
        throw Error(scenario.name, fmt::format("a step \"{}\" has no valid \"{}\"", step.verb, field.key));
    }
  }
}

}  // namespace rigproof::scenarios
