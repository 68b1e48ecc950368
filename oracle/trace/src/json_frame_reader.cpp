#include <fmt/core.h>

#include <array>

#include "common/json_text.h"
#include "json_frames.h"
#include "own_keys.h"

namespace rigproof::trace {
namespace {

void read_numbers(json::View array, std::vector<double>& numbers) {
  numbers.clear();
  if (array.append_numbers(numbers)) return;
  numbers.clear();
  for (const json::View item : array.items()) numbers.push_back(json::read_number(item));
}

void read_shared_numbers(json::View array, SharedNumbers& numbers) {
  std::vector<double> list;
  read_numbers(array, list);
  numbers = std::move(list);
}

template <std::size_t count>
std::array<double, count> read_tuple(json::View array) {
  if (array.size() != count || !array.is(json::Type::array)) {
    array.fail(fmt::format("expected an array of {} numbers", count));
  }
  std::array<double, count> numbers{};
  std::size_t at = 0;
  for (const json::View item : array.items()) numbers[at++] = json::read_number(item);
  return numbers;
}

Color read_color(json::View array) {
  const auto [r, g, b, a] = read_tuple<4>(array);
  return {r, g, b, a};
}

json::View declared(json::View object, std::string_view word) {
  if (const auto group = object.find(word)) return *group;
  object.fail(missing_group(word));
}

void read_bones(json::View object, std::vector<Bone>& bones) {
  bones.resize(object.size());
  auto bone = bones.begin();
  for (const json::ViewMember member : object.members()) {
    const auto [a, b, c, d, x, y] = read_tuple<6>(member.value);
    bone->name = member.key;
    (bone++)->world = {a, b, c, d, x, y};
  }
}

json::Value read_details(json::View object, std::span<const std::string_view> own_keys) {
  json::Value details;
  for (const json::ViewMember member : object.members()) {
    if (is_among(own_keys, member.key)) continue;
    if (details.is_null()) json::members_of(details = json::Object()).reserve(object.size());
    json::to_json(details[member.key], member.value);
  }
  return details;
}

/// A group that may be left out where it has not changed.
template <class Value, class Read>
void read_on_change(json::View slot, std::string_view word, std::optional<Value>& last, Value& value,
                    Read read) {
  if (const auto written = last ? slot.find(word) : declared(slot, word)) read(*written, last.emplace());
  value = *last;
}

}  // namespace

void JsonFrameReader::read(json::View line, Frame& frame) {
  if (groups_.bones) read_bones(declared(line, "bones"), frame.bones);
  if (!groups_.bones) frame.bones.clear();
  if (groups_.nested_bones) read_bones(declared(line, "nested_bones"), frame.nested_bones);
  if (!groups_.nested_bones) frame.nested_bones.clear();

  frame.slots.resize(groups_.slots ? declared(line, "slots").size() : 0);
  if (groups_.slots) {
    auto slot = frame.slots.begin();
    for (const json::View object : line.at("slots").items()) read_slot(object, *slot++);
  }

  frame.events.clear();
  if (groups_.events) {
    for (const json::View object : declared(line, "events").items()) {
      frame.events.push_back({std::string(object.at("type").string()),
                              std::string(object.at("name").string()),
                              groups_.event_details ? read_details(object, event_keys) : json::Value()});
    }
  }

  if (frame.groups.is_object()) {
    json::erase_members(frame.groups, [&](const json::Member& group) {
      return group.first == pixels_group || !contains(groups_.others, group.first);
    });
  }
  for (const std::string& word : groups_.others) {
    if (word != pixels_group || line.find(word)) json::to_json(frame.groups[word], declared(line, word));
  }
}

void JsonFrameReader::read_slot(json::View object, Slot& slot) {
  slot.name = object.at("name").string();
  slot.color = read_color(object.at("color"));
  read_numbers(object.at("vertices"), slot.vertices);
  LastWritten& last = last_written_[slot.name];
  if (groups_.texture) {
    read_on_change(object, "texture", last.texture, slot.texture,
                   [](json::View name, std::string& texture) { texture = name.string(); });
  }
  if (groups_.uvs) read_on_change(object, "uvs", last.uvs, slot.uvs, read_shared_numbers);
  if (groups_.indices) read_on_change(object, "indices", last.indices, slot.indices, read_shared_numbers);
  if (groups_.blend) slot.blend = declared(object, "blend").string();
  if (groups_.color_offset) slot.color_offset = read_color(declared(object, "color_offset"));
  if (groups_.slot_details) slot.details = read_details(object, slot_keys);
}

}  // namespace rigproof::trace
