#include "trace_frame.h"

#include <map>

namespace rigproof::formats::spriter_parts {
namespace {

template <class Variant>
json::Value json_of(const Variant& value) {
  return std::visit([](auto held) { return json::Value(held); }, value);
}

/// Numbers the repeats among the names that `name_of` finds in the items.
template <class Item, class NameOf>
void number_names(std::vector<Item>& items, NameOf name_of) {
  std::vector<std::string> names(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) names[i] = std::move(name_of(items[i]));
  trace::number_repeats(names);
  for (std::size_t i = 0; i < items.size(); ++i) name_of(items[i]) = std::move(names[i]);
}

json::Value with_unique_keys(json::Object members) {
  number_names(members, [](json::Member& member) -> std::string& { return member.key; });
  return members;
}

void write_bones(const Instance& instance, bool nested, std::vector<trace::Bone>& bones) {
  bones.clear();
  for (const Bone& bone : instance.bones()) {
    if (bone.nested == nested) bones.push_back({std::string(bone.name), bone.world});
  }
  number_names(bones, [](trace::Bone& bone) -> std::string& { return bone.name; });
}

void write_slots(const Instance& instance, const spriter::Instance& own, std::vector<trace::Slot>& slots) {
  trace::assign_slots(slots, instance.draw_list());
  const auto untrimmed = spriter::inspection::untrimmed_uvs(own);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const spriter::Sprite& sprite = own.sprites()[i];
    trace::Slot& slot = slots[i];
    slot.details = json::Object{{"image", sprite.image}};
    if (const auto& uvs = untrimmed[i]) {
      slot.details.set("trimmed", json::Object{{"vertices", json::Value::array_of(slot.vertices)}});
      slot.uvs.assign(uvs->begin(), uvs->end());
    }
    slot.vertices.assign(sprite.corners.begin(), sprite.corners.end());
  }
}

void write_events(std::span<const Event> heard, std::vector<trace::Event>& events) {
  events.clear();
  for (const Event& event : heard) {
    const std::string_view word = event.type == EventType::custom     ? "event"
                                  : event.type == EventType::complete ? "finish"
                                                                      : name_of(event.type);
    events.push_back({std::string(word), std::string(event.name)});
    if (event.value) events.back().details.set("value", json_of(*event.value));
  }
}

json::Value sounds_of(std::span<const Event> heard) {
  json::Array sounds;
  for (const Event& event : heard) {
    if (const auto& sound = event.sound) {
      sounds.emplace_back(json::Object{{"name", event.name},
                                       {"file", sound->file},
                                       {"volume", sound->volume},
                                       {"panning", sound->panning}});
    }
  }
  return sounds;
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
  groups.set("variables", with_unique_keys(std::move(owners[""].variables)));
  groups.set("tags", std::move(owners[""].tags));
  if (!of_objects) return;
  owners.erase("");
  json::Object objects;
  for (auto& [object, own] : owners) {
    objects.push_back(
        {std::string(object), json::Object{{"variables", with_unique_keys(std::move(own.variables))},
                                           {"tags", std::move(own.tags)}}});
  }
  groups.set("object_metadata", std::move(objects));
}

}  // namespace

trace::Fields fields_of(const spriter::Asset& asset) {
  trace::Fields fields{"bones", "slots",  "events",  "time", "points",  "boxes",        "variables",
                       "tags",  "sounds", "texture", "uvs",  "indices", "slot_details", "event_details"};
  for (const std::string_view group : spriter::inspection::optional_groups(asset)) fields.emplace_back(group);
  return fields;
}

void write_frame(const Instance& instance, std::span<const Event> events, const trace::Fields& fields,
                 trace::Frame& frame) {
  const spriter::Instance& own = *instance.as<spriter::Instance>();
  write_bones(instance, false, frame.bones);
  write_bones(instance, true, frame.nested_bones);
  write_slots(instance, own, frame.slots);
  write_events(events, frame.events);

  json::Object points;
  for (const Bone& point : instance.points())
    points.push_back({std::string(point.name), trace::to_json(point.world)});
  json::Object boxes;
  for (const spriter::Box& box : own.boxes()) {
    boxes.push_back({std::string(box.name), json::Object{{"matrix", trace::to_json(box.world)},
                                                         {"pivot", json::Array{box.pivot.x, box.pivot.y}}}});
  }
  frame.groups = json::Object{{"time", spriter::inspection::milliseconds(own)}};
  frame.groups.set("points", with_unique_keys(std::move(points)));
  frame.groups.set("boxes", with_unique_keys(std::move(boxes)));
  write_metadata(own, trace::contains(fields, "object_metadata"), frame.groups);
  frame.groups.set("sounds", sounds_of(events));
}

}  // namespace rigproof::formats::spriter_parts
