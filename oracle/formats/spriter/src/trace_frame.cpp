#include "trace_frame.h"

#include <map>

namespace rigproof::formats::spriter_parts {
namespace {

template <class Variant>
json::Value json_of(const Variant& value) {
  return std::visit([](auto held) { return json::Value(held); }, value);
}

json::Value with_unique_keys(json::Object members) {
  if (members.size() < 2) return members;
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const json::Member& member : members) names.push_back(member.first);
  trace::number_repeats(names);
  json::Object unique;
  unique.reserve(members.size());
  for (json::Member& member : members)
    unique.emplace_back(std::move(names[unique.size()]), std::move(member.second));
  return unique;
}

void complete_slots(const spriter::Instance& own, std::vector<trace::Slot>& slots) {
  const auto untrimmed = spriter::inspection::untrimmed_uvs(own);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const spriter::Sprite& sprite = own.sprites()[i];
    trace::Slot& slot = slots[i];
    slot.details["image"] = sprite.image;
    if (const auto& uvs = untrimmed[i]) {
      slot.details["trimmed"] = json::Object{{"vertices", slot.vertices}};
      slot.uvs = std::vector<double>(uvs->begin(), uvs->end());
    }
    slot.vertices.assign(sprite.corners.begin(), sprite.corners.end());
  }
}

struct Metadata {
  json::Object variables;
  json::Array tags;
};

void write_metadata(const spriter::Instance& instance, bool of_objects, json::Value& groups) {
  std::map<std::string_view, Metadata> owners;
  for (const auto& [object, name, value] : instance.variables()) {
    owners[object].variables.push_back({std::string(name), json_of(value)});
  }
  for (const auto& [object, name] : instance.tags()) owners[object].tags.emplace_back(name);
  groups["variables"] = with_unique_keys(std::move(owners[""].variables));
  groups["tags"] = std::move(owners[""].tags);
  if (!of_objects) return;
  owners.erase("");
  json::Object objects;
  for (auto& [object, own] : owners) {
    objects.push_back(
        {std::string(object), json::Object{{"variables", with_unique_keys(std::move(own.variables))},
                                           {"tags", std::move(own.tags)}}});
  }
  groups["object_metadata"] = std::move(objects);
}

}  // namespace

trace::Fields fields_of(const spriter::Asset& asset) {
  trace::Fields fields{"bones", "slots",  "events",  "time", "points",  "boxes",        "variables",
                       "tags",  "sounds", "texture", "uvs",  "indices", "slot_details", "event_details"};
  for (const std::string_view group : spriter::inspection::optional_groups(asset)) fields.emplace_back(group);
  return fields;
}

trace::Event to_trace(const Event& event) {
  const std::string_view word = event.type == EventType::custom     ? "event"
                                : event.type == EventType::complete ? "finish"
                                                                    : name_of(event.type);
  trace::Event traced{std::string(word), std::string(event.name)};
  if (event.value) traced.details["value"] = json_of(*event.value);
  return traced;
}

void write_groups(const spriter::Instance& own, const trace::Fields& fields, trace::Frame& frame) {
  complete_slots(own, frame.slots);
  json::Object points;
  points.reserve(own.points().size());
  for (const spriter::ActionPoint& point : own.points())
    points.push_back({std::string(point.name), trace::to_json(point.world)});
  json::Object boxes;
  boxes.reserve(own.boxes().size());
  for (const spriter::Box& box : own.boxes()) {
    boxes.push_back({std::string(box.name), json::Object{{"matrix", trace::to_json(box.world)},
                                                         {"pivot", json::Array{box.pivot.x, box.pivot.y}}}});
  }
  frame.groups["time"] = spriter::inspection::milliseconds(own);
  frame.groups["points"] = with_unique_keys(std::move(points));
  frame.groups["boxes"] = with_unique_keys(std::move(boxes));
  write_metadata(own, trace::contains(fields, "object_metadata"), frame.groups);
}

}  // namespace rigproof::formats::spriter_parts
