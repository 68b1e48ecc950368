#include "scenarios/catalog.h"

#include <algorithm>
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

RigEntry read_rig_entry(json::View object) {
  RigEntry rig{.name = std::string(object.at("name").string())};
  if (const auto values = object.find("values_per_frame"))
    rig.values_per_frame = values->integer(0, std::numeric_limits<std::int64_t>::max());
  for (const json::View animation : object.at("animations").items())
    rig.animations.push_back(read_animation_entry(animation));
  if (const auto parents = object.find("parents"); parents && !parents->is(json::Type::null)) {
    for (const json::ViewMember bone : parents->members()) {
      if (!bone.value.is(json::Type::null)) rig.parents[std::string(bone.key)] = bone.value.string();
    }
  }
  if (const auto skins = object.find("skins")) {
    for (const json::View skin : skins->items()) rig.skins.emplace_back(skin.string());
  }
  return rig;
}

json::Value rig_entry_as_json(const RigEntry& rig) {
  json::Array animations;
  for (const AnimationEntry& animation : rig.animations) {
    animations.emplace_back(
        json::Object{{"name", animation.name}, {"duration", animation.duration}, {"keys", animation.keys}});
  }
  json::Value object = json::Object{
      {"name", rig.name}, {"values_per_frame", rig.values_per_frame}, {"animations", animations}};
  json::Object parents;
  for (const auto& [bone, parent] : rig.parents) parents.push_back({bone, parent});
  if (!parents.empty()) object["parents"] = std::move(parents);
  if (!rig.skins.empty()) object["skins"] = rig.skins;
  return object;
}

}  // namespace

const Parents& Catalog::parents_in(std::string_view rig) const {
  static const Parents none;
  const auto found = std::ranges::find(rigs, rig, &RigEntry::name);
  return found != rigs.end() ? found->parents : none;
}

json::Value to_json(const Catalog& catalog) {
  json::Array rigs;
  for (const RigEntry& rig : catalog.rigs) rigs.push_back(rig_entry_as_json(rig));
  json::Value object =
      json::Object{{"catalog", 1}, {"rigs", rigs}, {"fades", catalog.fades}, {"warnings", catalog.warnings}};
  if (!catalog.reverses) object["reverses"] = false;
  if (catalog.format.empty()) return object;
  object["format"] = catalog.format;
  object["y_up"] = catalog.y_up;
  object["units_per_second"] = catalog.units_per_second;
  return object;
}

Catalog read_catalog(json::View object) {
  // A finer unit would leave float32 too few digits for exact steps.
  constexpr unsigned max_units_per_second = 1000;
  if (const auto version = object.find("catalog"); version && version->number() != 1)
    version->fail("this rigproof reads version 1 of catalogs");
  Catalog catalog;
  for (const json::View rig : object.at("rigs").items()) catalog.rigs.push_back(read_rig_entry(rig));
  if (const auto fades = object.find("fades")) catalog.fades = fades->boolean();
  if (const auto reverses = object.find("reverses")) catalog.reverses = reverses->boolean();
  if (const auto warnings = object.find("warnings")) {
    for (const json::View warning : warnings->items()) catalog.warnings.emplace_back(warning.string());
  }
  if (const auto format = object.find("format")) catalog.format = format->string();
  if (const auto y_up = object.find("y_up")) catalog.y_up = y_up->boolean();
  if (const auto units = object.find("units_per_second"))
    catalog.units_per_second = static_cast<unsigned>(units->integer(1, max_units_per_second));
  return catalog;
}

}  // namespace rigproof::scenarios
