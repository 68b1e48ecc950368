#include <array>

#include "common/json_text.h"
#include "json_frames.h"

namespace rigproof::trace {
namespace {

/// Starts a member or an item: a comma unless it is the first, and its key if it has one.
std::string& separate(std::string& text) {
  if (text.back() != '{' && text.back() != '[') text += ',';
  return text;
}

std::string& member(std::string& text, std::string_view key) {
  json::append_string(separate(text), key);
  return text += ':';
}

void write_color(std::string& text, const Color& color) {
  json::append_numbers(text, std::array{color.r, color.g, color.b, color.a});
}

void write_bones(std::string& text, const std::vector<Bone>& bones) {
  text += '{';
  for (const Bone& bone : bones) {
    const Matrix& m = bone.world;
    json::append_numbers(member(text, bone.name), std::array{m.a, m.b, m.c, m.d, m.x, m.y});
  }
  text += '}';
}

void write_details(std::string& text, const json::Value& details) {
  if (!details.is_object()) return;
  for (const auto& [key, detail] : json::members_of(details)) json::append_value(member(text, key), detail);
}

template <class Value>
bool changed(std::optional<Value>& last, const Value& value) {
  if (last == value) return false;
  last = value;
  return true;
}

}  // namespace

void JsonFrameWriter::write(std::string& text, const Frame& frame) {
  text += "{\"frame\":" + std::to_string(frame.number);
  if (groups_.bones) write_bones(member(text, "bones"), frame.bones);
  if (groups_.nested_bones) write_bones(member(text, "nested_bones"), frame.nested_bones);
  if (groups_.slots) {
    member(text, "slots") += '[';
    for (const Slot& slot : frame.slots) write_slot(separate(text), slot);
    text += ']';
  }
  if (groups_.events) {
    member(text, "events") += '[';
    for (const Event& event : frame.events) {
      separate(text) += '{';
      json::append_string(member(text, "type"), event.type);
      json::append_string(member(text, "name"), event.name);
      if (groups_.event_details) write_details(text, event.details);
      text += '}';
    }
    text += ']';
  }
  for (const std::string& word : groups_.others) {
    if (const json::Value* group = json::member(frame.groups, word))
      json::append_value(member(text, word), *group);
  }
  text += "}\n";
}

void JsonFrameWriter::write_slot(std::string& text, const Slot& slot) {
  text += '{';
  json::append_string(member(text, "name"), slot.name);
  write_color(member(text, "color"), slot.color);
  json::append_numbers(member(text, "vertices"), slot.vertices);
  LastWritten& last = last_written_[slot.name];
  if (groups_.texture && changed(last.texture, slot.texture))
    json::append_string(member(text, "texture"), slot.texture);
  if (groups_.uvs && changed(last.uvs, slot.uvs)) json::append_numbers(member(text, "uvs"), slot.uvs.list());
  if (groups_.indices && changed(last.indices, slot.indices))
    json::append_numbers(member(text, "indices"), slot.indices.list());
  if (groups_.blend) json::append_string(member(text, "blend"), slot.blend);
  if (groups_.color_offset) write_color(member(text, "color_offset"), slot.color_offset);
  if (groups_.slot_details) write_details(text, slot.details);
  text += '}';
}

}  // namespace rigproof::trace
