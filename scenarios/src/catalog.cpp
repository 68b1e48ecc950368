#include "scenarios/catalog.h"

#include <limits>

#include "common/json_text.h"

namespace rigproof::scenarios {
namespace {

AnimationEntry read_animation_entry(json::View object) {
  AnimationEntry animation{
      std::string(object.at("name").string()), json::read_number(object.at("duration")), {}};
  if (const auto keys = object.find("keys")) {
    for (const json::View key : keys->items()) animation.keys.push_back(json::read_number(key));
  }
  return animation;
}

}  // namespace

json::Value to_json(const Catalog& catalog) {
  json::Array rigs;
  for (const RigEntry& rig : catalog.rigs) {
    json::Array animations;
    for (const AnimationEntry& animation : rig.animations) {
      animations.emplace_back(json::Object{{"name", animation.name},
                                           {"duration", animation.duration},
                                           {"keys", json::Value::array_of(animation.keys)}});
    }
    rigs.emplace_back(json::Object{
        {"name", rig.name}, {"values_per_frame", rig.values_per_frame}, {"animations", animations}});
  }
  return json::Object{{"catalog", 1},
                      {"rigs", rigs},
                      {"fades", catalog.fades},
                      {"warnings", json::Value::array_of(catalog.warnings)}};
}

Catalog read_catalog(json::View object) {
  Catalog catalog;
  for (const json::View entry : object.at("rigs").items()) {
    RigEntry& rig = catalog.rigs.emplace_back();
    rig.name = entry.at("name").string();
    rig.values_per_frame = entry.at("values_per_frame").integer(0, std::numeric_limits<std::int64_t>::max());
    for (const json::View animation : entry.at("animations").items()) {
      rig.animations.push_back(read_animation_entry(animation));
    }
  }
  if (const auto fades = object.find("fades")) catalog.fades = fades->boolean();
  if (const auto warnings = object.find("warnings")) {
    for (const json::View warning : warnings->items()) catalog.warnings.emplace_back(warning.string());
  }
  return catalog;
}

}  // namespace rigproof::scenarios
