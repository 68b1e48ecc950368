#include "kit/draft.h"

namespace rigproof::openbone::harness {
namespace {

void draft_ik(Draft& draft, std::string_view name, json::Array bones) {
  explore::Random& random = draft.random;
  const bool elastic = draft.has("ik-stretch");
  const bool soft = draft.has("ik-softness") && bones.size() == 2;
  Draft::append(draft.skeleton(), "ik",
                Draft::named(name, {{"bones", std::move(bones)},
                                    {"target", "goal"},
                                    {"mix", random.pick({1.0, 0.6})},
                                    {"bendPositive", random.chance(0.5)},
                                    {"softness", soft ? random.number(10, 40) : 0},
                                    {"stretch", elastic},
                                    {"compress", elastic},
                                    {"uniform", elastic && random.chance(0.3)},
                                    {"volume", elastic && random.chance(0.5)}}));
  if (soft && random.chance(0.5)) draft.skeleton()["referenceScale"] = random.number(50, 200, 0);
  if (!draft.has("constraint-timeline")) return;
  draft.animate("ik", name, "mix", 0.2, 1);
  draft.add_timeline({{"target", "ik"}, {"id", name}, {"property", "bend"}}, [&] {
    return json::Value(random.pick({1, -1}));
  });
}

void draft_transform(Draft& draft, std::string_view name, bool local, bool mapped) {
  explore::Random& random = draft.random;
  json::Value constraint = Draft::named(name, {{"bones", json::Array{random.pick({"upper", "lower"})}},
                                               {"target", "goal"},
                                               {"local", local},
                                               {"relative", random.chance(0.5)},
                                               {"mixRotate", random.number(0.2, 1)}});
  for (const char* key : {"mixTranslate", "mixScale", "mixShear"})
    constraint[key] = random.pick({0.0, 0.4, 1.0});
  for (const char* key : {"offsetRotation", "offsetX", "offsetY", "offsetShear"})
    constraint[key] = random.number(-20, 20, 1);
  for (const char* key : {"offsetScaleX", "offsetScaleY"}) constraint[key] = random.number(0, 0.4);
  for (int count = mapped ? random.integer(1, 3) : 0; count > 0; --count) {
    const std::string_view to = random.pick({"rotation", "rotation", "x", "y", "scaleX", "scaleY", "shearY"});
    const bool scales = to.starts_with("scale");
    Draft::append(constraint, "map",
                  json::Object{{"from", random.pick({"rotation", "x", "y", "scaleX", "scaleY", "shearY"})},
                               {"to", to},
                               {"scale", scales ? 0.01 : random.number(-1, 1)},
                               {"offset", scales ? 1 : random.number(-9, 9)},
                               {"min", scales ? 0.5 : -40},
                               {"max", scales ? 2 : 40}});
    constraint["localSource"] = random.chance(0.5);
  }
  Draft::append(draft.skeleton(), "transform", std::move(constraint));
  if (draft.has("constraint-timeline"))
    draft.animate("transform", name, random.pick({"mix", "mixRotate"}), 0.2, 1);
}

void draft_path(Draft& draft) {
  explore::Random& random = draft.random;
  draft.add_slot("rail", json::Object{{"type", "path"},
                                      {"vertices", draft.numbers(18, -90, 90)},
                                      {"closed", random.chance(0.5)},
                                      {"color", "#ff8800"}})["bone"] = "root";
  const bool percent = random.chance(0.5);
  const std::string_view spacing = random.pick({"length", "fixed", "percent", "proportional"});
  Draft::append(
      draft.skeleton(), "path",
      Draft::named("ride",
                   {{"bones", json::Array{"upper", "lower"}},
                    {"target", "rail"},
                    {"positionMode", percent ? "percent" : "fixed"},
                    {"spacingMode", spacing},
                    {"rotateMode", random.pick({"tangent", "chain", "chainScale"})},
                    {"constantSpeed", random.chance(0.6)},
                    {"offsetRotation", random.number(-30, 30, 0)},
                    {"position", percent ? random.number(-0.2, 1.1) : random.number(-30, 300)},
                    {"spacing", spacing.starts_with('p') ? random.number(0.1, 0.4) : random.number(5, 30)},
                    {"mixRotate", random.pick({1.0, 0.5, 0.0})},
                    {"mixX", random.pick({1.0, 0.7})},
                    {"mixY", 1}}));
  if (draft.has("constraint-timeline")) draft.animate("path", "ride", "position", 0, percent ? 1 : 200);
}

void draft_physics(Draft& draft) {
  explore::Random& random = draft.random;
  json::Value constraint = Draft::named("spring", {{"bone", random.pick({"upper", "lower"})},
                                                   {"rotate", 1},
                                                   {"strength", random.number(20, 200, 0)},
                                                   {"damping", random.number(0.5, 5)},
                                                   {"mass", random.number(0.5, 3)},
                                                   {"gravity", random.number(-200, 200, 0)},
                                                   {"wind", random.number(-200, 200, 0)},
                                                   {"mix", random.pick({1.0, 0.5})},
                                                   {"fps", random.pick({60, 60, 25, 200})},
                                                   {"volume", random.chance(0.5)}});
  for (const char* key : {"x", "y", "scaleX", "inertia"}) constraint[key] = random.pick({0.0, 0.5, 1.0});
  Draft::append(draft.skeleton(), "physics", std::move(constraint));
  if (draft.has("constraint-timeline"))
    draft.animate("physics", "spring", random.pick({"wind", "gravity", "strength"}), 0, 200);
}

void draft_slider(Draft& draft, std::string_view name, bool additive) {
  explore::Random& random = draft.random;
  Draft::append(draft.skeleton(), "sliders",
                Draft::named(name, {{"animation", "one"},
                                    {"bone", "goal"},
                                    {"property", random.pick({"x", "y", "rotation"})},
                                    {"from", random.number(-90, 0)},
                                    {"to", random.number(20, 120)},
                                    {"mix", random.pick({1.0, 0.7, 0.3})},
                                    {"loop", random.chance(0.5)},
                                    {"additive", additive}}));
}

void reverse_constraint_order(Draft& draft) {
  int order = 20;
  for (const char* kind : {"ik", "transform", "path", "physics"}) {
    for (json::Value& constraint : explore::list(draft.skeleton(), kind)) constraint["order"] = order--;
  }
}

}  // namespace

void draft_bones(Draft& draft) {
  explore::Random& random = draft.random;
  if (draft.has("shear")) {
    json::Value& bone = draft.bone(random.pick({"root", "upper", "lower"}));
    bone["shearX"] = random.number(1, 30);
    bone["shearY"] = random.number(-30, 30);
  }
  constexpr std::array<std::array<const char*, 3>, 3> modes{
      {{"inherit-only-translation", "onlyTranslation", "lower"},
       {"inherit-no-rotation", "noRotation", "upper"},
       {"inherit-no-scale", "noScale", "tip"}}};
  if (draft.has("inherit-no-scale")) draft.add_bone("tip", "lower");
  for (const auto& [feature, mode, bone] : modes) {
    if (draft.has(feature)) draft.bone(bone)["inherit"] = mode;
  }
  if (draft.has("inherit-timeline")) {
    draft.add_timeline({{"target", "bone"}, {"id", "goal"}, {"property", "inherit"}}, [&] {
      return json::Value(random.pick({"normal", "onlyTranslation", "noRotation", "noScale"}));
    });
  }
  if (draft.has("bone-timeline")) {
    draft.animate("bone", random.pick({"root", "upper"}), "rotation", -400, 400);
    draft.animate("bone", "goal", "x", -80, 80);
    const char* scaled = random.pick({"lower", "goal"});
    draft.animate("bone", scaled, random.pick({"scaleX", "scaleY"}), 0.5, 2);
  }
}

void draft_constraints(Draft& draft) {
  if (draft.has("slider")) draft_slider(draft, "scrub", false);
  if (draft.has("additive-slider")) draft_slider(draft, "add", true);
  if (draft.has("ik-two-bones")) draft_ik(draft, "bend", {"upper", "lower"});
  if (draft.has("ik-one-bone")) draft_ik(draft, "aim", {"lower"});
  if (draft.has("transform-world")) draft_transform(draft, "in-world", false, false);
  if (draft.has("transform-local")) draft_transform(draft, "in-local", true, false);
  if (draft.has("transform-mapping")) draft_transform(draft, "mapped", draft.random.chance(0.5), true);
  if (draft.has("path")) draft_path(draft);
  if (draft.has("physics")) draft_physics(draft);
  if (draft.has("constraint-order")) reverse_constraint_order(draft);
}

}  // namespace rigproof::openbone::harness
