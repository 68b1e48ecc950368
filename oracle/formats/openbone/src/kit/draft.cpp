#include "kit/draft.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigproof::openbone::harness {

Draft::Draft(explore::Random& source, explore::Words wanted, bool on_boundaries)
    : random(source), features(std::move(wanted)), boundaries(on_boundaries) {
  document = json::Object{{"format", "openbone"},
                          {"version", 1},
                          {"name", "rig"},
                          {"width", 400},
                          {"height", 400},
                          {"originX", 200},
                          {"originY", 200},
                          {"background", nullptr},
                          {"fps", 30},
                          {"skeleton", json::Object{}}};
  for (const char* key : {"images", "events", "animations", "stateMachines", "scripts"})
    document[key] = json::Array{};
  for (const char* key : {"bones", "slots", "skins", "ik", "transform", "path", "physics"})
    skeleton()[key] = json::Array{};
  append(document, "images", named("tile", {{"src", "tile.png"}, {"width", 32}, {"height", 16}}));
  append(skeleton(), "skins", named("default", {{"attachments", json::Object{}}}));
  add_bone("root", nullptr);
  add_bone("upper", "root");
  add_bone("lower", "upper");
  bone("lower")["x"] = random.number(20, 50);
  add_bone("goal", "root");
  bone("goal")["y"] = random.number(45, 90);
  for (const char* name : {"one", "two"}) {
    append(document, "animations",
           named(name, {{"duration", 0.5}, {"timelines", json::Array{}}, {"events", json::Array{}}}));
  }
}

json::Value& Draft::append(json::Value& owner, std::string_view key, json::Value item) {
  return owner[key].emplace_back(std::move(item));
}

json::Value Draft::named(std::string_view name, json::Object members) {
  json::Value all = json::Object{{"id", name}, {"name", name}};
  all.update(std::move(members));
  return all;
}

json::Value& Draft::add_bone(std::string_view name, json::Value parent) {
  const auto scale = [this] {
    if (random.chance(0.6)) return 1.0;
    return random.chance(0.3) ? random.number(-1.8, -0.5) : random.number(0.5, 1.8);
  };
  return append(skeleton(), "bones",
                named(name, {{"parent", std::move(parent)},
                             {"length", random.number(20, 50, 0)},
                             {"x", random.number(-30, 30)},
                             {"y", random.number(-15, 15)},
                             {"rotation", random.number(-180, 180, 1)},
                             {"scaleX", scale()},
                             {"scaleY", scale()},
                             {"shearX", 0},
                             {"shearY", 0},
                             {"inherit", "normal"}}));
}

json::Value& Draft::bone(std::string_view name) {
  const std::span<json::Value> bones = explore::list(skeleton(), "bones");
  return *std::find_if(bones.begin(), bones.end(),
                       [&](const json::Value& each) { return explore::text_at(each, "id") == name; });
}

json::Value& Draft::add_slot(std::string_view name, json::Value attachment) {
  add_attachment(0, name, "a", std::move(attachment));
  return append(skeleton(), "slots",
                named(name, {{"bone", random.pick({"upper", "lower"})},
                             {"color", "#ffffff"},
                             {"attachment", "a"},
                             {"blend", "normal"}}));
}

void Draft::add_attachment(std::size_t skin, std::string_view slot, std::string_view name,
                           json::Value attachment) {
  attachment["name"] = name;
  skeleton()["skins"][skin]["attachments"][slot][name] = std::move(attachment);
}

void Draft::add_timeline(const json::Object& head, const std::function<json::Value()>& value) {
  const auto curve = [this](bool first) -> json::Value {
    if (has("bezier") && (first || random.chance(0.5))) {
      return json::Array{random.number(0, 1), random.number(-0.5, 1.5), random.number(0, 1),
                         random.number(-0.5, 1.5)};
    }
    return has("stepped") ? "stepped" : "linear";
  };
  for (json::Value& animation : explore::list(document, "animations").first(has("mix-out") ? 1 : 2)) {
    json::Value& timeline = append(animation, "timelines", head);
    for (const double time : {random.pick({0.0, 0.0, 0.1}), 0.2, random.pick({0.4, 0.5})}) {
      append(timeline, "keys",
             json::Object{{"time", time}, {"value", value()}, {"curve", curve(time < 0.2)}});
    }
  }
}

void Draft::animate(std::string_view target, std::string_view id, std::string_view property, double low,
                    double high) {
  add_timeline({{"target", target}, {"id", id}, {"property", property}},
               [&] { return json::Value(random.number(low, high)); });
}

json::Value Draft::numbers(std::size_t count, double low, double high) {
  json::Array drawn;
  while (drawn.size() < count) drawn.emplace_back(random.number(low, high, 1));
  return drawn;
}

json::Value Draft::color() {
  return fmt::format("#{:08x}", (random.bits() & 0xFFFFFFFFU) | 0x40U);
}

}  // namespace rigproof::openbone::harness
