#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "kit/parts.h"

namespace rigproof::formats::spriter_parts {
namespace {

using explore::Random;
using explore::Recipe;
using scenarios::Step;

json::Value make_folder(Random& random, const Recipe& recipe) {
  json::Array files;
  for (int id = 0; id < generated_images; ++id) {
    files.emplace_back(json::Object{{"id", id},
                                    {"name", fmt::format("part{}.png", id)},
                                    {"width", random.integer(12, 60)},
                                    {"height", random.integer(12, 60)},
                                    {"pivot_x", random.number(0, 1)},
                                    {"pivot_y", random.number(0, 1)}});
  }
  if (recipe.has("sound")) {
    files.emplace_back(json::Object{{"id", generated_images}, {"type", "sound"}, {"name", "beep.wav"}});
  }
  json::Value folder = json::Object{{"id", 0}, {"file", std::move(files)}};
  return folder;
}

constexpr int atlas_cell = 64;

struct Trimmed {
  Point whole;
  Point corner;
  Point size;
};

Trimmed trim(Random& random, const json::Value& file) {
  const Point whole{explore::number_at(file, "width"), explore::number_at(file, "height")};
  const Point corner{random.number(0, 5, 0), random.number(0, 5, 0)};
  return {
      whole, corner, {whole.x - corner.x - random.integer(0, 5), whole.y - corner.y - random.integer(0, 5)}};
}

void state_region(Random& random, json::Value& file, int id) {
  const auto [whole, corner, size] = trim(random, file);
  const json::Object region{{"ax", id * atlas_cell},
                            {"ay", 2},
                            {"aw", size.x},
                            {"ah", size.y},
                            {"axoff", corner.x},
                            {"ayoff", corner.y},
                            {"arot", random.pick({"true", "false"})}};
  for (const auto& [key, member] : region) file[key] = member;
}

/// Of the images from `first` on.
json::Value make_atlas(Random& random, const json::Value& folder, int first, bool sized) {
  json::Value frames;
  for (int id = first; id < generated_images; ++id) {
    const json::Value& file = explore::list(folder, "file")[id];
    const auto [whole, corner, size] = trim(random, file);
    frames[explore::text_at(file, "name")] = json::Object{
        {"frame", json::Object{{"x", id * atlas_cell}, {"y", 2}, {"w", size.x}, {"h", size.y}}},
        {"rotated", random.pick({"true", "false"})},
        {"sourceSize", json::Object{{"w", whole.x}, {"h", whole.y}}},
        {"spriteSourceSize", json::Object{{"x", corner.x}, {"y", corner.y}, {"w", size.x}, {"h", size.y}}}};
  }
  json::Value meta = json::Object{{"image", "sheet.png"}};
  if (sized) meta["size"] = json::Object{{"w", generated_images * atlas_cell}, {"h", atlas_cell}};
  return json::Object{{"frames", std::move(frames)}, {"meta", std::move(meta)}};
}

/// Into the project, into an atlas file, or some into each.
void pack_images(Random& random, const Recipe& recipe, json::Value& folder, explore::Case& made) {
  const bool has_file = recipe.has("atlas") || recipe.has("unsized-atlas");
  const int stated = !recipe.has("project-region") ? 0 : has_file ? 1 : generated_images;
  if (!has_file && stated == 0) return;
  folder["atlas"] = 0;
  made.asset.tree["atlas"].push_back(json::Object{{"name", "sheet.json"}});
  for (int id = 0; id < stated; ++id) state_region(random, explore::list(folder, "file")[id], id);
  if (has_file)
    made.atlases.push_back({"sheet.json", make_atlas(random, folder, stated, !recipe.has("unsized-atlas"))});
}

json::Value make_character_map(Random& random, int id) {
  json::Array entries;
  const int spared = random.integer(0, generated_images);
  for (int file = 0; file < generated_images; ++file) {
    if (file == spared) continue;
    json::Value& entry = entries.emplace_back(json::Object{{"folder", 0}, {"file", file}});
    if (random.chance(0.25)) continue;
    entry["target_folder"] = 0;
    entry["target_file"] = (file + random.integer(1, generated_images - 1)) % generated_images;
  }
  return json::Object{{"id", id}, {"name", fmt::format("map{}", id)}, {"map", std::move(entries)}};
}

json::Value named_item(int id, const char* name) {
  return json::Object{{"id", id}, {"name", name}};
}

json::Value make_entity(Random& random, const Recipe& recipe) {
  json::Value entity = named_item(0, "rig");
  if (recipe.has("box")) {
    entity["obj_info"].push_back(json::Object{
        {"name", "box"}, {"type", "box"}, {"w", random.integer(5, 50)}, {"h", random.integer(5, 50)}});
  }
  if (recipe.has("variable")) {
    json::Array variables;
    for (const char* type : {"float", "int", "string"}) {
      json::Value& variable = variables.emplace_back(named_item(static_cast<int>(variables.size()), type));
      variable["type"] = type;
      variable["default"] = variables.size() < 3 ? json::Value(random.integer(-5, 5)) : "none";
    }
    entity["var_defs"] = std::move(variables);
  }
  if (recipe.has("character-map")) {
    entity["character_map"] = json::Array{make_character_map(random, 0), make_character_map(random, 1)};
  }
  json::Value& animations = entity["animation"] = json::Value();
  for (int id = 0, count = random.chance(0.3) ? 2 : 1; id < count; ++id) {
    animations.push_back(generate_animation(random, recipe, id));
  }
  return entity;
}

class StepMaker {
 public:
  StepMaker(Random& random, const Recipe& recipe) : random_(random), recipe_(recipe) {}

  void play(const json::Value& animation) {
    const double length = explore::number_at(animation, "length") / 1000;
    Step step = Step::of({{"play", explore::text_at(animation, "name")}});
    const int passes = recipe_.has("loop") ? 2 : 1;
    if (recipe_.has("finish") && (passes > 1 || !animation.contains("looping")))
      step.fields["times"] = passes;
    steps_.push_back(std::move(step));
    if (recipe_.has("character-map"))
      steps_.push_back(Step::of({{"character_map", random_.pick({"map0", "map1"})}}));
    if (recipe_.has("placement")) place();
    if (recipe_.has("bone-offset")) offset();
    start_frames();
    const double total = length * (recipe_.has("finish") ? passes + 0.3 : recipe_.has("loop") ? 1.7 : 0.9);
    run(total / 2);
    interrupt(length);
    run(total / 2);
    if (recipe_.has("bone-offset") && recipe_.has("finish")) {
      offset();
      steps_.push_back(Step::advance(1.0 / 64));
    }
    if (recipe_.has("loop") && random_.chance(0.2))
      steps_.push_back(Step::advance(random_.integer(8, 24) / 16.0));
  }

  std::vector<Step> take() { return std::move(steps_); }

 private:
  /// Keys stand on whole milliseconds. After this first step, no sum of 1/128ths of a second reaches one,
  /// and each is exact in float32, in seconds as in milliseconds.
  void start_frames() {
    steps_.push_back(Step::advance(recipe_.boundaries && random_.chance(0.5) ? 0 : 1.0 / 2048));
  }

  void run(double seconds) {
    constexpr std::size_t frames = 7;
    const double sixty_fourths = std::max(1.0, std::floor(seconds / frames * 64));
    const double step = recipe_.boundaries && random_.chance(0.3) ? sixty_fourths / 60 : sixty_fourths / 64;
    // Only a recipe with `finish` must get all the way.
    const double count = recipe_.has("finish") ? std::ceil(seconds / step) : std::floor(seconds / step);
    steps_.push_back(Step::advance(step, static_cast<std::size_t>(std::max(1.0, count))));
  }

  void place() {
    steps_.push_back(Step::of({{"place", json::Array{random_.number(-99, 99), random_.number(-99, 99)}},
                               {"angle", random_.number(-180, 180)},
                               {"scale", json::Array{random_.number(0.5, 2), random_.number(0.5, 2)}}}));
    if (random_.chance(0.5)) steps_.push_back(Step::of({{"flip", random_.pick({"x", "y", "xy"})}}));
  }

  /// Every generated animation has these two bones.
  void offset() {
    Step step = Step::of({{"offset", random_.pick({"bone0", "bone1"})},
                          {"x", random_.number(-30, 30)},
                          {"y", random_.number(-30, 30)},
                          {"rotation", random_.number(-3, 3)}});
    if (recipe_.has("parent-scale") || recipe_.has("negative-scale")) {
      const double mirror = recipe_.has("negative-scale") && random_.chance(0.5) ? -1 : 1;
      step.fields["scale"] = json::Array{mirror * random_.number(0.5, 2), random_.number(0.5, 2)};
    }
    if (random_.chance(0.4)) step.fields["mode"] = random_.pick({"override", "override", "none"});
    steps_.push_back(std::move(step));
  }

  void interrupt(double length) {
    if (recipe_.has("bone-offset")) offset();
    if (recipe_.has("character-map") && random_.chance(0.6)) {
      steps_.push_back(
          Step::of({{"character_map", random_.pick({"map0", "map1"})}, {"on", random_.chance(0.6)}}));
    }
    if (recipe_.has("seek")) {
      const double time = random_.number(0.001, length * 0.9, 3);
      // A whole millisecond is not exact in float32 while it is still in seconds.
      steps_.push_back(Step::of({{"seek", recipe_.boundaries ? time : std::ceil(time * 128) / 128}}));
      start_frames();
    }
    if (!recipe_.has("speed")) return;
    steps_.push_back(Step::of({{"speed", random_.pick({0.5, 1.5, 2.0, 3.0})}}));
    if (random_.chance(0.7)) return;
    steps_.push_back(Step::of({{"stop", nullptr}}));
    steps_.push_back(Step::advance(1.0 / 64, 2));
    steps_.push_back(Step::of({{"resume", nullptr}}));
  }

  Random& random_;
  const Recipe& recipe_;
  std::vector<Step> steps_;
};

}  // namespace

explore::Case generate_case(Random& random, const Recipe& recipe) {
  const bool as_xml = random.chance(0.5);
  explore::Case made{
      {as_xml ? "rig.scml" : "rig.scon", json::Object{{as_xml ? "scml_version" : "scon_version", "1.0"}}}};
  made.rig = "rig";
  json::Value& project = made.asset.tree;
  json::Value folder = make_folder(random, recipe);
  pack_images(random, recipe, folder, made);
  project["folder"].push_back(std::move(folder));
  if (recipe.has("tag")) project["tag_list"] = json::Array{named_item(0, "armed"), named_item(1, "airborne")};

  json::Value entity = make_entity(random, recipe);
  StepMaker steps(random, recipe);
  for (const json::Value& animation : explore::list(entity, "animation")) steps.play(animation);
  made.steps = steps.take();
  project["entity"].push_back(std::move(entity));
  return made;
}

}  // namespace rigproof::formats::spriter_parts
