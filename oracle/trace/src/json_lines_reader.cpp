#include <fmt/core.h>

#include <array>

#include "rigproof/error.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/text.h"
#include "trace/json_lines.h"

namespace rigproof::trace {
namespace {

constexpr std::int64_t max_frame_number = std::int64_t{1} << 53;

void read_numbers(json::View array, std::vector<double>& numbers) {
  numbers.clear();
  if (array.append_numbers(numbers)) return;
  numbers.clear();
  for (const json::View item : array.items()) numbers.push_back(json::read_number(item));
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
  object.fail(fmt::format("the header declares the group \"{}\", but it is missing", word));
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

json::Value read_details(json::View object, std::initializer_list<std::string_view> own_keys) {
  json::Value details;
  for (const json::ViewMember member : object.members()) {
    if (std::find(own_keys.begin(), own_keys.end(), member.key) == own_keys.end()) {
      details.set(member.key, json::Value(member.value));
    }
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

Header read_header(json::View line) {
  const auto version = line.find("trace");
  if (!version) line.fail("expected the header, which has the key \"trace\"");
  if (version->number() != 1) {
    version->fail(fmt::format("this rigproof reads version 1 of traces, not {}", version->number()));
  }
  Header header;
  header.format = line.at("format").string();
  if (const auto producer = line.find("producer")) header.producer = producer->string();
  for (const json::View word : line.at("fields").items()) header.fields.emplace_back(word.string());
  if (const auto sparse = line.find("sparse")) header.sparse = sparse->boolean();
  if (const auto recording = line.find("recording")) header.recording = json::Value(*recording);
  return header;
}

}  // namespace

template <class Read>
void JsonLinesReader::read_line(const std::string& awaited, Read read) {
  std::string_view text;
  if (!lines_.next_line(text)) throw Error("the trace ends " + awaited);
  const auto line_place = [&] { return fmt::format("line {}", lines_.line_number()); };
  if (text[text.find_first_not_of(" \t\r")] != '{') {
    throw Error({}, line_place(), "a stray line that is not part of a trace: " + excerpt(text, 200));
  }
  try {
    const json::View line = document_.parse(text, {});
    throw_if_refusal(line);
    read(line);
  } catch (const Error& error) {
    // The document sees one line, so its own line number is always 1.
    constexpr std::string_view first_line = "line 1, ";
    const std::string within =
        error.place().substr(error.place().starts_with(first_line) ? first_line.size() : 0);
    throw Error({}, line_place() + (within.empty() ? "" : ", " + within),
                fmt::format("{}; the line starts {}", error.cause(), excerpt(text, 60)));
  }
}

const Header& JsonLinesReader::header() {
  if (!header_) {
    read_line("before its header", [&](json::View line) { header_ = read_header(line); });
    groups_ = Groups(header_->fields);
  }
  return *header_;
}

bool JsonLinesReader::next(Frame& frame) {
  header();
  if (ended_) return false;
  read_line(fmt::format("after {}, with no end line", counted(frames_read_, "frame")), [&](json::View line) {
    const auto end = line.find("end");
    if (!end) return read_frame(line, frame);
    // A port that does not count may write 1. The frames are counted against the scenario either way.
    const auto count = static_cast<std::size_t>(end->integer(0, max_frame_number));
    if (count != frames_read_ && count != 1) {
      line.fail(
          fmt::format("the end line says {}, but the trace has {}", counted(count, "frame"), frames_read_));
    }
    ended_ = true;
  });
  return !ended_;
}

void JsonLinesReader::read_frame(json::View line, Frame& frame) {
  const auto number = line.find("frame");
  if (!number) line.fail("a stray line: expected a frame or the end line");
  frame.number = number->integer(0, max_frame_number);
  if (header_->sparse ? frame.number < next_number_ : frame.number != next_number_) {
    line.fail(fmt::format("expected frame {}, found frame {}", next_number_, frame.number));
  }
  next_number_ = frame.number + 1;
  ++frames_read_;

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
      frame.events.push_back(
          {std::string(object.at("type").string()), std::string(object.at("name").string()),
           groups_.event_details ? read_details(object, {"type", "name"}) : json::Value()});
    }
  }

  frame.groups = {};
  for (const std::string& word : groups_.others) frame.groups.set(word, json::Value(declared(line, word)));
}

void JsonLinesReader::read_slot(json::View object, Slot& slot) {
  slot.name = object.at("name").string();
  slot.color = read_color(object.at("color"));
  read_numbers(object.at("vertices"), slot.vertices);
  LastWritten& last = last_written_[slot.name];
  if (groups_.texture) {
    read_on_change(object, "texture", last.texture, slot.texture,
                   [](json::View name, std::string& texture) { texture = name.string(); });
  }
  if (groups_.uvs) read_on_change(object, "uvs", last.uvs, slot.uvs, read_numbers);
  if (groups_.indices) read_on_change(object, "indices", last.indices, slot.indices, read_numbers);
  if (groups_.blend) slot.blend = declared(object, "blend").string();
  if (groups_.color_offset) slot.color_offset = read_color(declared(object, "color_offset"));
  if (groups_.slot_details) {
    slot.details = read_details(
        object, {"name", "color", "vertices", "texture", "uvs", "indices", "blend", "color_offset"});
  }
}

}  // namespace rigproof::trace
