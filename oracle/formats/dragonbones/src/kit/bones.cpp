#include <fmt/core.h>

#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

void shape_surface(Dice& dice, BoneSketch& sketch, json::Value& bone) {
  const int columns = dice.integer(1, 3);
  const int rows = dice.integer(1, 3);
  json::Array vertices;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      vertices.emplace_back(column * 240 / columns - 120 + dice.integer(-20, 20));
      vertices.emplace_back(row * 240 / rows - 120 + dice.integer(-20, 20));
    }
  }
  sketch.surface_numbers = static_cast<int>(vertices.size());
  bone["type"] = "surface";
  bone["segmentX"] = columns;
  bone["segmentY"] = rows;
  bone["vertices"] = std::move(vertices);
}

void shape_plain_bone(Dice& dice, const RigSketch& rig, BoneSketch& sketch, json::Value& bone) {
  const BoneSketch* parent = sketch.parent < 0 ? nullptr : &rig.bones[sketch.parent];
  // A surface spans 200 to each side, and has other rules beyond that.
  json::Value pose = dice.transform(parent != nullptr && parent->surface_numbers > 0 ? 280 : 90);
  // A target on the tip of its parent often lies on its own bone, where no direction is right.
  const double at_tip = sketch.name.ends_with("_target") ? 0.02 : 0.4;
  if (parent != nullptr && parent->length > 0 && dice.chance(at_tip)) {
    pose["x"] = parent->length;
    pose["y"] = 0;
  }
  sketch.length = dice.integer(10, 80);
  bone["length"] = sketch.length;
  if (parent != nullptr || dice.chance(0.7)) bone["transform"] = std::move(pose);
  if (parent == nullptr) return;
  if (dice.uses("inherit-translation", 0.4)) bone["inheritTranslation"] = false;
  if (dice.uses("inherit-rotation", 0.5)) bone["inheritRotation"] = false;
  if (dice.uses("inherit-scale", 0.5)) bone["inheritScale"] = false;
  if (dice.uses("inherit-reflection", 0.6)) {
    bone["inheritReflection"] = false;
    if (dice.chance(0.6)) bone["inheritScale"] = false;
  }
}

json::Value new_bone(Dice& dice, RigSketch& rig, BoneSketch sketch, bool is_surface) {
  json::Value bone = json::Object{{"name", sketch.name}};
  if (sketch.parent >= 0) bone["parent"] = rig.bones[sketch.parent].name;
  is_surface ? shape_surface(dice, sketch, bone) : shape_plain_bone(dice, rig, sketch, bone);
  if (dice.uses("alpha", 0.4)) bone["alpha"] = dice.number(0, 1);
  rig.bones.push_back(std::move(sketch));
  return bone;
}

/// A target hangs from the root or from nothing, so that no constraint depends on itself.
void add_ik(Dice& dice, RigSketch& rig, int limb_bones, json::Array& bones) {
  const BoneSketch tip = rig.bones[dice.integer(1, limb_bones)];
  if (tip.surface_numbers > 0) return;
  const bool may_chain = tip.parent > 0 && rig.bones[tip.parent].surface_numbers == 0;
  const std::string name = fmt::format("ik{}", 2 - rig.iks.size());
  const std::string target = name + "_target";
  bones.push_back(new_bone(dice, rig, {target, dice.chance(0.8) ? 0 : -1}, false));
  json::Value ik = json::Object{{"name", name}, {"bone", tip.name}, {"target", target}};
  if (may_chain && dice.chance(0.85)) ik["chain"] = 1;
  if (dice.chance(0.5)) ik["bendPositive"] = false;
  if (dice.chance(0.35)) ik["weight"] = dice.chance(0.1) ? 0 : dice.number(0, 1);
  rig.iks.push_back(name);
  rig.armature["ik"].push_back(std::move(ik));
}

/// A file need not list a parent before its children.
void shuffle_bones(Dice& dice, RigSketch& rig, json::Array& bones) {
  for (std::size_t left = bones.size(); left > 1; --left) {
    const std::size_t other = dice.random.index(left);
    std::swap(bones[left - 1], bones[other]);
    std::swap(rig.bones[left - 1], rig.bones[other]);
  }
}

}  // namespace

void add_bones(Dice& dice, RigSketch& rig) {
  json::Array bones{new_bone(dice, rig, {"root"}, false)};
  const int count = dice.integer(dice.wants("ik") || dice.wants("path") ? 2 : 1, 4);
  for (int i = 1; i <= count; ++i) {
    const int parent = dice.chance(0.65) ? i - 1 : dice.integer(dice.chance(0.15) ? -1 : 0, i - 1);
    const bool is_surface = parent >= 0 && dice.uses("surface", i == 1 ? 0.8 : 0.25);
    bones.push_back(new_bone(dice, rig, {fmt::format("bone{}", i), parent}, is_surface));
  }
  rig.armature["bone"] = json::Array{};
  for (int left = dice.wants("ik") ? dice.integer(1, 2) : 0; left > 0; --left)
    add_ik(dice, rig, count, bones);
  if (dice.chance(0.15)) shuffle_bones(dice, rig, bones);
  rig.armature["bone"] = std::move(bones);
}

}  // namespace rigproof::formats::dragonbones_kit_parts
