// Connects a C++ runtime to rigproof: a scenario on each line of standard input, its trace on standard
// output. The runtime here is our own library.
#include <array>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "rigproof/dragonbones/inspection.h"
#include "rigproof/dragonbones/rig.h"

namespace {

namespace db = rigproof::dragonbones;
using Json = nlohmann::ordered_json;

struct Unsupported : std::runtime_error {
  using runtime_error::runtime_error;
};

void send(const Json& line) {
  std::cout << line.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

/// JSON has no numbers that are not finite, so the protocol names them.
Json numbers(std::span<const double> values) {
  Json list = Json::array();
  for (const double value : values)
    list.push_back(std::isfinite(value) ? Json(value)
                                        : Json(std::isnan(value) ? "NaN"
                                               : value > 0       ? "Infinity"
                                                                 : "-Infinity"));
  return list;
}

Json bones_of(const db::Rig& rig) {
  std::vector<db::inspection::PosedBone> bones;
  db::inspection::list_bones(rig, bones);
  Json matrices = Json::object();
  for (const auto& [nested_in, name, m] : bones) {
    if (nested_in.empty()) matrices[name] = numbers(std::array{m.a, m.b, m.c, m.d, m.x, m.y});
  }
  return matrices;
}

Json slots_of(db::Rig& rig) {
  Json slots = Json::array();
  for (const rigproof::DrawItem& item : rig.draw_list()) {
    slots.push_back({{"name", item.name},
                     {"color", numbers(std::array{item.color.r, item.color.g, item.color.b, item.color.a})},
                     {"vertices", numbers(item.vertices)}});
  }
  return slots;
}

void play_or_fade(db::Rig& rig, const Json& step) {
  db::FadeDef def;
  for (const auto& [key, value] : step.items()) {
    if (key == "times") {
      def.times = value.get<int>();
    } else if (key == "duration") {
      def.duration = value.get<double>();
    } else if (key == "layer") {
      def.layer = value.get<int>();
    } else if (key != "play" && key != "fade") {
      // Passing over what is not understood would look like a bug in the runtime.
      throw Unsupported("the step or option " + key);
    }
  }
  const bool plays = step.contains("play");
  plays ? rig.play(step.at("play").get<std::string>(), def.times)
        : rig.fade_in(step.at("fade").get<std::string>(), def);
}

void answer(const Json& scenario) {
  if (scenario.at("format") != "dragonbones") throw Unsupported("any format but DragonBones");
  std::vector<std::filesystem::path> atlases;
  for (const Json& atlas : scenario.at("atlases")) atlases.emplace_back(atlas.get<std::string>());
  // A game leaves the reference's defects off. A check asks for the reference's very results.
  db::Rig rig(db::Asset::load(scenario.at("asset").get<std::string>(), atlases, db::Defects::all()),
              scenario.at("rig").get<std::string>());

  Json events = Json::array();
  rig.on_event([&](const db::Event& event) {
    events.push_back({{"type", name_of(event.type)}, {"name", event.name}});
  });

  send({{"trace", 1},
        {"format", "dragonbones"},
        {"producer", "cpp-example 1"},
        {"fields", Json::array({"bones", "slots", "events"})}});
  int frames = 0;
  for (const Json& step : scenario.at("steps")) {
    if (!step.contains("advance")) {
      play_or_fade(rig, step);
      continue;
    }
    for (int left = step.value("frames", 1); left > 0; --left) {
      rig.advance(step.at("advance").get<double>());
      send({{"frame", frames++}, {"bones", bones_of(rig)}, {"slots", slots_of(rig)}, {"events", events}});
      events.clear();
    }
  }
  send({{"end", frames}});
}

}  // namespace

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    try {
      answer(Json::parse(line));
    } catch (const Unsupported& missing) {
      send({{"unsupported", missing.what()}});
    } catch (const std::exception& error) {
      send({{"error", error.what()}});
    }
    // rigproof waits for the whole answer before it sends the next scenario.
    std::cout.flush();
  }
}
