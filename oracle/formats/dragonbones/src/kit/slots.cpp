#include <fmt/core.h>

#include <algorithm>

#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

json::Value new_slot(Dice& dice, RigSketch& rig, SlotSketch sketch) {
  json::Value slot = json::Object{{"name", sketch.name}, {"parent", dice.random.pick(rig.bones).name}};
  if (!sketch.hosts_rig && dice.uses("display", 0.3))
    slot["displayIndex"] = dice.integer(-1, sketch.displays - 1);
  if (json::Value color = dice.color(); !json::members_of(color).empty() && dice.chance(0.5))
    slot["color"] = std::move(color);
  if (dice.uses("blend-mode")) {
    slot["blendMode"] =
        dice.random.pick({"add", "alpha", "darken", "difference", "erase", "hardlight", "invert", "layer",
                          "lighten", "multiply", "overlay", "screen", "subtract"});
  }
  if (dice.uses("z-index", 0.5)) slot["zIndex"] = dice.integer(-2, 2);
  if (dice.uses("alpha", 0.4)) slot["alpha"] = dice.number(0, 1);
  if (sketch.hosts_rig && dice.uses("action", 0.3))
    slot["actions"] = json::Array{json::Object{{"gotoAndPlay", dice.random.pick(rig.animations)}}};
  rig.slots.push_back(std::move(sketch));
  return slot;
}

json::Value make_display(Dice& dice, RigSketch& rig, const std::string& skin, const SlotSketch& slot,
                         int index) {
  if (slot.hosts_rig && (index == 0 || dice.chance(0.7))) return make_guest(dice, rig);
  if (index > 0 && dice.chance(0.04)) return nullptr;
  const bool draws = dice.wants("image") || dice.wants("mesh");
  if (dice.uses("bounding-box", draws ? 0.4 : 1)) return make_box(dice);
  if (!dice.uses("mesh", dice.wants("image") ? 0.6 : 1)) return make_image(dice);
  // Editors name a mesh after its image, so the name may be its slot's, or that of another slot's mesh.
  std::string name = index == 0 && dice.chance(0.6) ? slot.name : fmt::format("{}_{}", slot.name, index);
  if (dice.chance(0.05)) name = fmt::format("cloth{}", index);
  return make_mesh(dice, rig, {skin, slot.name, name});
}

json::Array make_skin_slots(Dice& dice, RigSketch& rig, const std::string& skin) {
  json::Array entries;
  for (const SlotSketch& slot : rig.slots) {
    if (!(slot.hosts_rig && skin.empty()) && dice.chance(skin.empty() ? 0.04 : 0.3)) continue;
    json::Array displays;
    const int count = skin.empty() ? slot.displays : dice.integer(1, slot.displays + 1);
    for (int i = 0; i < count; ++i) displays.push_back(make_display(dice, rig, skin, slot, i));
    entries.emplace_back(json::Object{{"name", slot.name}, {"display", std::move(displays)}});
  }
  return entries;
}

json::Value make_path_constraint(Dice& dice, const RigSketch& rig) {
  std::vector<std::string> followers;
  for (const BoneSketch& bone : rig.bones) {
    if (bone.surface_numbers == 0 && bone.name != "root") followers.push_back(bone.name);
  }
  if (dice.chance(0.3)) dice.random.shuffle(followers);
  followers.resize(std::min<std::size_t>(followers.size(), dice.integer(1, 3)));
  if (followers.empty()) followers.emplace_back("root");
  const bool is_fixed = dice.chance(0.4);
  const std::string_view spacing = dice.random.pick({"length", "fixed", "percent"});
  json::Value path =
      json::Object{{"name", "follow"},
                   {"target", "track"},
                   {"bones", followers},
                   {"positionMode", is_fixed ? "fixed" : "percent"},
                   {"position", is_fixed ? dice.number(1, 80) : dice.number(0.01, 0.4)},
                   {"spacingMode", spacing},
                   {"spacing", spacing == "percent" ? dice.number(0.02, 0.15)
                                                    : dice.number(spacing == "fixed" ? 9 : -5, 30)},
                   {"rotateMode", dice.random.pick({"tangent", "chain", "chainScale"})}};
  if (dice.chance(0.3)) path["rotateOffset"] = dice.angle(90);
  if (dice.chance(0.3)) path["rotateMix"] = dice.number(0, 1);
  if (dice.chance(0.3)) path["translateMix"] = dice.number(0, 1);
  return path;
}

int slot_count(Dice& dice) {
  if (dice.wants("z-order") || dice.wants("z-index")) return dice.integer(2, 5);
  if (dice.wants("linked-mesh") || (dice.wants("image") && dice.wants("mesh"))) return dice.integer(2, 3);
  return dice.wants("image") || dice.wants("mesh") || dice.wants("bounding-box") ? dice.integer(1, 3) : 0;
}

}  // namespace

void add_slots(Dice& dice, RigSketch& rig) {
  json::Array slots;
  for (int i = 1, count = slot_count(dice); i <= count; ++i) {
    const int displays = dice.wants("display") ? dice.integer(1, 3) : 1;
    slots.push_back(new_slot(dice, rig, {fmt::format("slot{}", i), displays}));
  }
  if (!rig.guests.empty()) {
    const std::size_t place = dice.random.index(slots.size() + 1);
    slots.insert(slots.begin() + place,
                 new_slot(dice, rig, {host_slot, dice.wants("nested-swap") ? 2 : 1, true}));
    std::rotate(rig.slots.begin() + place, rig.slots.end() - 1, rig.slots.end());
  }
  json::Array default_skin = make_skin_slots(dice, rig, "");
  json::Array other_skin = dice.wants("skin") ? make_skin_slots(dice, rig, second_skin) : json::Array();
  if (dice.wants("path")) {
    slots.emplace_back(json::Object{{"name", "track"}, {"parent", "root"}});
    default_skin.emplace_back(
        json::Object{{"name", "track"}, {"display", json::Array{make_path(dice, rig)}}});
    rig.armature["path"] = json::Array{make_path_constraint(dice, rig)};
  }
  if (slots.empty()) return;
  json::Array skins{json::Object{{"slot", std::move(default_skin)}}};
  if (dice.wants("skin"))
    skins.emplace_back(json::Object{{"name", second_skin}, {"slot", std::move(other_skin)}});
  rig.armature["slot"] = std::move(slots);
  rig.armature["skin"] = std::move(skins);
}

json::Value make_atlas(Dice& dice) {
  json::Value atlas =
      json::Object{{"name", "case"}, {"imagePath", "case_tex.png"}, {"width", 256}, {"height", 128}};
  if (dice.wants("atlas-scale")) atlas["scale"] = dice.random.pick({0.25, 0.5, 0.75, 2.0});
  json::Array regions;
  for (int i = 1; i <= region_count; ++i) {
    json::Value region = json::Object{{"name", fmt::format("part{}", i)},
                                      {"x", i * 60 - 59},
                                      {"y", dice.integer(1, 60)},
                                      {"width", dice.integer(5, 50)},
                                      {"height", dice.integer(5, 50)}};
    if (dice.uses("rotated-region", 0.7)) region["rotated"] = true;
    if (dice.uses("trim", 0.7)) {
      for (const char* key : {"frameX", "frameY"}) region[key] = dice.integer(-9, 0);
      for (const char* key : {"frameWidth", "frameHeight"}) region[key] = dice.integer(60, 75);
    }
    regions.push_back(std::move(region));
  }
  atlas["SubTexture"] = std::move(regions);
  return atlas;
}

}  // namespace rigproof::formats::dragonbones_kit_parts
