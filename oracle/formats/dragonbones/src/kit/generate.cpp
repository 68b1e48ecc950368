#include <algorithm>
#include <optional>

#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

bool has_any(const explore::Recipe& recipe, std::initializer_list<std::string_view> features) {
  return std::any_of(features.begin(), features.end(), [&](auto feature) { return recipe.has(feature); });
}

/// Adds the features without which the wanted ones could not show.
explore::Recipe completed(explore::Recipe recipe, explore::Random& random) {
  const auto need = [&](std::string_view needed, std::initializer_list<std::string_view> by) {
    if (has_any(recipe, by)) recipe.features.insert(needed);
  };
  // What a frame cache does to these is not reproduced: see docs/dragonbones-quirks.md.
  if (recipe.has("frame-cache")) {
    for (const char* feature : {"surface", "path"}) recipe.features.erase(feature);
    if (has_any(recipe, {"borrowed-rig", "nested", "nested-swap", "inherit-animation"}))
      recipe.features.erase("borrowed-animation");
  }
  need("display", {"display-controller"});
  need("nested", {"inherit-animation"});
  need("image", {"visibility", "own-attachment", "replaced-display", "borrowed-skin", "borrowed-rig"});
  need("ik", {"ik-timeline"});
  need("mesh", {"skinning", "linked-mesh", "deform", "surface"});
  need("image", {"trim", "rotated-region", "atlas-scale"});
  if (!recipe.has("mesh"))
    need("image", {"display", "color", "color-offset", "blend-mode", "z-order", "z-index", "alpha", "skin"});
  need("nested", {"nested-swap"});
  need("blend-node", {"blend-1d"});
  need("frame-event", {"user-data"});
  need("bounding-box", {"hit-test"});
  if (!recipe.has("all-in-one")) need("rotate", {"extra-turns"});
  if (!has_any(recipe, {"translate", "rotate", "all-in-one"}))
    recipe.features.insert(random.pick<std::string_view>({"translate", "rotate"}));
  return recipe;
}

/// Half of the mixed cases go without the steps of games. Many ports decline those, and a short search must
/// still compare enough before it has learnt that.
explore::Recipe thinned(explore::Recipe recipe, explore::Random& random) {
  if (recipe.features.size() <= 1 || random.chance(0.5)) return recipe;
  for (const std::string_view feature : game_features()) recipe.features.erase(feature);
  recipe.features.erase("load-scale");
  return recipe;
}

std::size_t animation_count(Dice& dice) {
  if (dice.wants("blend-node")) return dice.integer(3, 4);
  return has_any(dice.recipe(), {"fade", "layer", "action", "listener", "bone-mask"}) ? dice.integer(2, 3)
                                                                                      : dice.integer(1, 2);
}

/// With `kin`, it has the same bones.
RigSketch make_rig(explore::Random& random, const explore::Recipe& recipe, RigSketch rig,
                   const RigSketch* kin = nullptr) {
  Dice dice(random, recipe);
  rig.frame_rate = random.pick({24, 24, 30, 60, 12});
  rig.armature = json::Object{{"type", "Armature"}, {"name", rig.name}, {"frameRate", rig.frame_rate}};
  if (kin == nullptr) {
    add_bones(dice, rig);
  } else {
    rig.bones = kin->bones;
    rig.iks = kin->iks;
    for (const char* key : {"bone", "ik"}) {
      if (const json::Value* list = json::member(kin->armature, key)) rig.armature[key] = *list;
    }
  }
  add_slots(dice, rig);
  add_animations(dice, rig);
  return rig;
}

/// A rig with at least one mesh.
RigSketch make_props(explore::Random& random) {
  RigSketch props;
  while (props.meshes.empty())
    props = make_rig(random, {{"mesh"}}, {.name = "props", .animations = {animation_names.front()}});
  return props;
}

/// A nested rig has about half of the features, which keeps the case small.
explore::Recipe recipe_for_guest(explore::Recipe recipe, explore::Random& random) {
  for (auto feature = recipe.features.begin(); feature != recipe.features.end();)
    feature = random.chance(0.5) ? std::next(feature) : recipe.features.erase(feature);
  recipe.features.erase("surface");
  recipe.features.erase("linked-mesh");
  recipe.features.insert("image");
  return completed(std::move(recipe), random);
}

json::Value file_header(const explore::Recipe& recipe) {
  json::Value file = json::Object{{"frameRate", 24}, {"name", "case"}, {"version", "5.5"}};
  if (has_any(recipe, {"surface", "alpha", "z-index", "blend-node", "path"})) file["version"] = "5.6";
  file["compatibleVersion"] = "5.5";
  return file;
}

/// Makes `main` and the rigs that go with it, and returns their file.
json::Value make_file(explore::Random& random, const explore::Recipe& recipe, RigSketch& main,
                      const RigSketch* kin) {
  std::vector<RigSketch> others;
  // The reference gives a linked mesh the file's first geometry, and cannot draw a surface or a path.
  if (recipe.has("linked-mesh") && has_any(recipe, {"surface", "path"})) others.push_back(make_props(random));
  for (const char* name : {"inner", "guest"}) {
    if (!recipe.has("nested") || (!main.guests.empty() && random.chance(0.6))) continue;
    RigSketch guest{.name = name, .animations = main.animations};
    if (random.chance(0.6)) guest.guests = main.guests;
    others.push_back(make_rig(random, recipe_for_guest(recipe, random), std::move(guest)));
    main.guests.emplace_back(name);
  }
  main = make_rig(random, recipe, std::move(main), kin);

  json::Array armatures;
  armatures.reserve(others.size() + 1);
  for (RigSketch& other : others) armatures.push_back(std::move(other.armature));
  const bool leads = others.empty() || others.front().name != "props";
  armatures.insert(leads ? armatures.begin() : armatures.end(), main.armature);
  json::Value file = file_header(recipe);
  file["armature"] = std::move(armatures);
  return file;
}

/// A second file, whose main rig fits `main`.
RigSketch add_donor(explore::Random& random, explore::Recipe recipe, const RigSketch& main,
                    explore::Case& made) {
  // On a rig with more slots, the reference reads past the end of a z-order key.
  if (recipe.has("borrowed-animation")) recipe.features.erase("z-order");
  // It would follow a borrowed path through the geometry of the rig's own.
  recipe.features.erase("path");
  RigSketch donor{.name = "donor", .animations = main.animations};
  made.donors.push_back({donor_file, make_file(random, recipe, donor, &main)});
  made.donors.back().tree["name"] = "donor";
  Dice dice(random, recipe);
  made.donor_atlases.push_back({donor_atlas_file, make_atlas(dice)});
  json::Value& atlas = made.donor_atlases.back().tree;
  atlas["name"] = "donor";
  atlas["imagePath"] = "donor_tex.png";
  return donor;
}

}  // namespace

explore::Case generate_case(explore::Random& random, const explore::Recipe& wanted) {
  const explore::Recipe recipe = completed(thinned(wanted, random), random);
  Dice dice(random, recipe);
  RigSketch main{.name = "main"};
  main.animations.assign(animation_names.begin(), animation_names.begin() + animation_count(dice));
  explore::Case made{.asset = {case_file, make_file(random, recipe, main, nullptr)}, .rig = main.name};

  std::optional<RigSketch> donor;
  if (has_any(recipe, {"replaced-display", "borrowed-skin", "borrowed-rig", "borrowed-animation"}))
    donor = add_donor(random, recipe, main, made);
  made.steps = make_steps(dice, main, donor ? &*donor : nullptr);
  if (has_any(recipe, {"image", "mesh", "nested"}))
    made.atlases.push_back({case_atlas_file, make_atlas(dice)});
  return made;
}

}  // namespace rigproof::formats::dragonbones_kit_parts
