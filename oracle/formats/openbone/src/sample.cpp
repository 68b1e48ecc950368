#include <fmt/core.h>

#include "published.h"
#include "strict.h"

namespace rigproof::openbone::harness {
namespace {

/// A sample with more things than the document is a difference to report, and not a broken file.
std::string name_at(const std::vector<std::string>& names, std::size_t index) {
  return index < names.size() ? names[index] : fmt::format("(number {} of the sample)", index + 1);
}

std::vector<trace::Bone> read_bones(json::View matrices, std::vector<std::string> names) {
  trace::number_repeats(names);
  std::vector<trace::Bone> bones;
  for (const json::View matrix : matrices.items()) {
    const std::vector<double> m = numbers_of(matrix, 6);
    // The suite writes a matrix by rows, and a trace by columns.
    bones.push_back({name_at(names, bones.size()), {m[0], m[2], m[1], m[3], m[4], m[5]}});
  }
  return bones;
}

json::Value read_slot_states(json::View slots, const std::vector<std::string>& names) {
  json::Array states;
  for (const json::View slot : slots.items()) {
    const std::vector<json::View> parts = items_of(slot, 3);
    states.emplace_back(json::Object{{"name", name_at(names, states.size())},
                                     {"attachment", json::Value(parts[0])},
                                     {"color", json::Value(parts[1])},
                                     {"dark", json::Value(parts[2])}});
  }
  return states;
}

trace::Slot read_drawn(json::View item) {
  allow_only(item, {"slot", "attachment", "type", "blend", "texture", "vertices", "uvs", "indices", "color",
                    "dark", "colors", "clip", "text"});
  const std::vector<double> color = numbers_of(item.at("color"), 4);
  const json::View texture = item.at("texture");
  const std::string_view blend = item.at("blend").string();
  if (blend == name_of(BlendMode::add)) item.at("blend").fail("OpenBone calls this mode additive");
  trace::Slot slot{.name = std::string(item.at("slot").string()),
                   .color = {color[0], color[1], color[2], color[3]},
                   .vertices = numbers_of(item.at("vertices")),
                   .texture = std::string(texture.is(json::Type::null) ? "" : texture.string()),
                   .uvs = numbers_of(item.at("uvs")),
                   .indices = numbers_of(item.at("indices")),
                   .blend = std::string(blend == "additive" ? name_of(BlendMode::add) : blend),
                   .details = json::Object{{"attachment", item.at("attachment").string()},
                                           {"type", item.at("type").string()}}};
  for (const std::string_view key : {"dark", "colors", "clip", "text"}) {
    if (const auto detail = item.find(key)) slot.details[key] = json::Value(*detail);
  }
  return slot;
}

trace::Event read_event(json::View event) {
  allow_only(event, {"name", "time", "int", "float", "string"});
  return {"event", std::string(event.at("name").string()),
          json::Object{{"time", event.at("time").number()},
                       {"int", event.at("int").number()},
                       {"float", event.at("float").number()},
                       {"string", event.at("string").string()}}};
}

void read_bounds(json::View bounds, json::Value& groups) {
  allow_only(bounds, {"boxes", "aabb", "points", "segments", "aabbs", "others"});
  json::Array boxes;
  for (const json::View box : bounds.at("boxes").items()) {
    allow_only(box, {"slot", "attachment", "vertices"});
    boxes.emplace_back(box);
  }
  groups["boxes"] = std::move(boxes);
  const json::View aabb = bounds.at("aabb");
  json::Value answers = json::Object{
      {"aabb", aabb.is(json::Type::null) ? json::Value()
                                         : json::Value(json::Object{{"vertices", json::Value(aabb)}})}};
  for (const std::string_view key : {"points", "segments", "aabbs", "others"})
    answers[key] = json::Value(bounds.at(key));
  groups["bounds"] = std::move(answers);
}

json::Value read_audio(json::View commands) {
  json::Array audio;
  for (const json::View command : commands.items()) {
    allow_only(command, {"type", "id", "sound", "asset", "bus", "volume", "rate", "loop", "fadeIn", "source",
                         "fade", "duration", "muted"});
    audio.emplace_back(command);
  }
  return audio;
}

}  // namespace

trace::Frame read_sample(json::View sample, const Contents& contents) {
  allow_only(sample, {"t", "bones", "slots", "draw", "events", "audio", "states", "bounds"});
  trace::Frame frame{.bones = read_bones(sample.at("bones"), contents.bones)};
  for (const json::View item : sample.at("draw").items()) frame.slots.push_back(read_drawn(item));
  for (const json::View event : sample.at("events").items()) frame.events.push_back(read_event(event));
  frame.groups["slot_states"] = read_slot_states(sample.at("slots"), contents.slots);
  frame.groups["audio"] = read_audio(sample.at("audio"));
  frame.groups["states"] =
      sample.find("states") ? json::Value(sample.at("states")) : json::Value(json::Object{});
  if (const auto bounds = sample.find("bounds")) read_bounds(*bounds, frame.groups);
  return frame;
}

}  // namespace rigproof::openbone::harness
