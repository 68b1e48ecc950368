// Connects a C++ runtime to rigproof: a scenario on each line of standard input, its trace on standard
// output. The runtime here is our own library. Any JSON library would do in place of the project's.
#include <iostream>

#include "rigproof/dragonbones/inspection.h"
#include "rigproof/dragonbones/rig.h"
#include "rigproof/support/json_writer.h"

namespace {

namespace db = rigproof::dragonbones;
namespace json = rigproof::json;

struct Unsupported : std::runtime_error {
  using runtime_error::runtime_error;
};

void send(const json::Value& line) {
  std::cout << json::to_text(line) << '\n';
}

json::Value bones_of(const db::Rig& rig) {
  std::vector<db::inspection::PosedBone> bones;
  db::inspection::list_bones(rig, bones);
  json::Value matrices = json::Object{};
  for (const auto& [nested_in, name, m] : bones) {
    if (nested_in.empty()) matrices.set(name, json::Array{m.a, m.b, m.c, m.d, m.x, m.y});
  }
  return matrices;
}

json::Value slots_of(db::Rig& rig) {
  json::Array slots;
  for (const rigproof::DrawItem& item : rig.draw_list()) {
    slots.emplace_back(
        json::Object{{"name", item.name},
                     {"color", json::Array{item.color.r, item.color.g, item.color.b, item.color.a}},
                     {"vertices", json::Value::array_of(item.vertices)}});
  }
  return slots;
}

void play_or_fade(db::Rig& rig, json::View step) {
  db::FadeDef def;
  for (const auto [key, value] : step.members()) {
    if (key == "times") {
      def.times = static_cast<int>(value.number());
    } else if (key == "duration") {
      def.duration = value.number();
    } else if (key == "layer") {
      def.layer = static_cast<int>(value.number());
    } else if (key != "play" && key != "fade") {
      // Passing over what is not understood would look like a bug in the runtime.
      throw Unsupported("the step or option " + std::string(key));
    }
  }
  const auto played = step.find("play");
  played ? rig.play(played->string(), def.times) : rig.fade_in(step.at("fade").string(), def);
}

void answer(json::View scenario) {
  if (scenario.at("format").string() != "dragonbones") throw Unsupported("any format but DragonBones");
  std::vector<std::filesystem::path> atlases;
  for (const json::View atlas : scenario.at("atlases").items()) atlases.emplace_back(atlas.string());
  // A game leaves the reference's defects off. A check asks for the reference's very results.
  db::Rig rig(db::Asset::load(scenario.at("asset").string(), atlases, db::Defects::all()),
              scenario.at("rig").string());

  json::Array events;
  rig.on_event([&](const db::Event& event) {
    events.emplace_back(json::Object{{"type", name_of(event.type)}, {"name", event.name}});
  });

  send(json::Object{{"trace", 1},
                    {"format", "dragonbones"},
                    {"producer", "cpp-example 1"},
                    {"fields", json::Array{"bones", "slots", "events"}}});
  int frames = 0;
  for (const json::View step : scenario.at("steps").items()) {
    const auto seconds = step.find("advance");
    if (!seconds) {
      play_or_fade(rig, step);
      continue;
    }
    const auto repeats = step.find("frames");
    for (int left = repeats ? static_cast<int>(repeats->number()) : 1; left > 0; --left) {
      rig.advance(seconds->number());
      send(json::Object{
          {"frame", frames++}, {"bones", bones_of(rig)}, {"slots", slots_of(rig)}, {"events", events}});
      events.clear();
    }
  }
  send(json::Object{{"end", frames}});
}

}  // namespace

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    try {
      json::Document document;
      answer(document.parse(line, "the scenario"));
    } catch (const Unsupported& missing) {
      send(json::Object{{"unsupported", missing.what()}});
    } catch (const std::exception& error) {
      send(json::Object{{"error", error.what()}});
    }
    // rigproof waits for the whole answer before it sends the next scenario.
    std::cout.flush();
  }
}
