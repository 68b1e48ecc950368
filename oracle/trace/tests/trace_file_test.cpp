#include "trace/trace_file.h"

#include <cmath>

#include "common/json_text.h"
#include "random_trace.h"
#include "testing.h"

using namespace rigproof;
using trace::Encoding;

namespace {

/// Spells a frame out with the bits of each number, using neither encoding.
class Spelling {
 public:
  /// JSON has one zero, and holds a non-finite number in a tree as its name.
  Spelling(const trace::Frame& frame, Encoding encoding) : as_json_(encoding == Encoding::json_lines) {
    text = std::to_string(frame.number);
    for (const auto* bones : {&frame.bones, &frame.nested_bones}) {
      text += "\nbones";
      for (const trace::Bone& bone : *bones) add(json::Array{bone.name, trace::to_json(bone.world)});
    }
    const auto color = [](const Color& c) { return json::Array{c.r, c.g, c.b, c.a}; };
    text += "\nslots";
    for (const trace::Slot& slot : frame.slots) {
      add(json::Array{slot.name, color(slot.color), slot.vertices, slot.texture, slot.uvs.list(),
                      slot.indices.list(), slot.blend, color(slot.color_offset), slot.details});
    }
    text += "\nevents";
    for (const trace::Event& event : frame.events) add(json::Array{event.type, event.name, event.details});
    add(frame.groups);
  }

  std::string text;

 private:
  void add(const json::Value& value) {
    text += ' ';
    if (value.is_number() && (std::isfinite(value.get<double>()) || !as_json_)) {
      text += std::to_string(
          std::bit_cast<std::uint64_t>(as_json_ && value.get<double>() == 0 ? 0 : value.get<double>()));
    } else if (value.is_array()) {
      text += '[';
      for (const json::Value& item : json::items_of(value)) add(item);
      text += ']';
    } else if (value.is_object()) {
      text += '{';
      for (const auto& [key, member] : json::members_of(value)) add(json::Array{key, member});
      text += '}';
    } else {
      text += json::to_text(value);
    }
  }

  bool as_json_;
};

void require_frames(const std::string& bytes, const std::vector<trace::Frame>& frames, Encoding encoding) {
  const testing::ScratchFolder folder;
  const auto file = trace::open_trace_file(folder.write("trace", bytes));
  REQUIRE(file->header().fields == testing::every_group);
  trace::Frame read;
  for (const trace::Frame& frame : frames) {
    REQUIRE(file->next(read));
    REQUIRE(Spelling(read, encoding).text == Spelling(frame, encoding).text);
  }
  REQUIRE_FALSE(file->next(read));
}

}  // namespace

TEST_CASE("a random trace reads back exactly") {
  const auto encoding = GENERATE(Encoding::json_lines, Encoding::binary);
  const int seed = GENERATE(1, 2);
  // Long enough to span several of the chunks in which files are read.
  const auto frames = testing::RandomFrames(seed).make(150);
  const auto compression = seed == 1 ? trace::Compression::none : trace::Compression::zstd;
  require_frames(testing::encoded(frames, encoding, compression), frames, encoding);
}

TEST_CASE("lines may end in CR alone") {
  const auto frames = testing::RandomFrames(3).make(100);
  std::string text = testing::encoded(frames, Encoding::json_lines);
  std::replace(text.begin(), text.end(), '\n', '\r');
  require_frames(text, frames, Encoding::json_lines);
}

TEST_CASE("UTF-16 of several chunks is read to its end") {
  const std::vector<trace::Frame> frames{
      {.bones = {{std::string(100'000, 'x'), {}}}, .groups = json::Object{{"boxes", 1}, {"sounds", 2}}}};
  std::string wide = "\xFF\xFE";
  for (const char letter : testing::encoded(frames, Encoding::json_lines)) wide += {letter, '\0'};
  require_frames(wide, frames, Encoding::json_lines);
}

TEST_CASE("a repeated bone name is numbered, and never collides") {
  std::vector<std::string> names{"arm", "arm", "arm#2", "arm"};
  trace::number_repeats(names);
  CHECK(names == std::vector<std::string>{"arm", "arm#2", "arm#2#2", "arm#3"});
}
