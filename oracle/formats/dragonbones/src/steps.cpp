#include <fmt/core.h>

#include <algorithm>

#include "parts.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

namespace rigproof::formats::dragonbones_format {
namespace {

const std::vector<StepKind>& step_kinds() {
  static const std::vector<StepKind> kinds = [] {
    std::vector<StepKind> all;
    for (const auto& some : {playback_steps(), look_steps(), query_steps()})
      all.insert(all.end(), some.begin(), some.end());
    for (StepKind& kind : all) kind.rule.options.push_back({"in", scenarios::FieldType::rig_path});
    return all;
  }();
  return kinds;
}

}  // namespace

db::Asset Stage::asset(const run::AssetFiles& files) {
  const auto known = assets.find(files);
  return known != assets.end() ? known->second
                               : assets.emplace(files, shelf.get(files, reading)).first->second;
}

db::Playback StepCall::state(std::string_view key) const {
  const std::optional<std::string> animation = run::string_option(step, key);
  const std::optional<int> layer = run::number_option(step, "layer");
  if (layer && !animation) throw Error("a \"layer\" needs the name of an animation");
  return animation ? rig.any_playback(*animation, layer) : rig.playback();
}

std::vector<double> StepCall::numbers(std::string_view key, std::size_t count) const {
  const json::Array& items = json::items_of(*step.option(key));
  if (items.size() != count) throw Error(fmt::format("\"{}\" takes {} numbers", key, count));
  std::vector<double> values(count);
  std::ranges::transform(items, values.begin(), [](const json::Value& item) { return item.get<double>(); });
  return values;
}

std::vector<scenarios::StepRule> step_rules() {
  std::vector<scenarios::StepRule> rules;
  for (const StepKind& kind : step_kinds()) rules.push_back(kind.rule);
  rules.push_back({{"load", scenarios::FieldType::number}, {{"atlas_scale", scenarios::FieldType::number}}});
  return rules;
}

void apply_step(db::Rig& root, const scenarios::Step& step, Stage& stage) {
  std::optional<db::Rig> nested;
  if (const json::Value* slots = step.option("in")) {
    for (const json::Value& slot : json::items_of(*slots)) {
      nested = (nested ? *nested : root).nested(json::string_of(slot));
      if (!nested)
        throw Error(fmt::format("the slot {} shows no nested rig at this moment",
                                excerpt(json::string_of(slot), 80)));
    }
  }
  const auto kind =
      std::ranges::find(step_kinds(), step.verb, [](const StepKind& one) { return one.rule.verb.key; });
  if (kind == step_kinds().end()) throw Error("there is no step " + excerpt(step.verb, 40));
  kind->apply({nested ? *nested : root, nested, step, stage});
}

}  // namespace rigproof::formats::dragonbones_format
