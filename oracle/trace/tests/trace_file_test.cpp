#include "trace/trace_file.h"

#include <bit>
#include <cmath>
#include <random>

#include "testing.h"

using namespace rigproof;

namespace {

class ListedFrames final : public trace::FrameSource {
 public:
  const trace::Header& header() override { return written; }
  bool next(trace::Frame& frame) override {
    if (given == frames.size()) return false;
    frame = frames[given++];
    return true;
  }

  trace::Header written{
      "any", "test", {"bones", "slots", "events", "uvs", "texture", "event_details", "tags"}};
  std::vector<trace::Frame> frames;
  std::size_t given = 0;
};

ListedFrames random_frames(std::size_t count) {
  std::mt19937_64 random(count);
  const auto any = [&] {
    const auto number = std::bit_cast<double>(random());
    return std::isnan(number) ? HUGE_VAL : number;
  };
  ListedFrames source;
  for (std::size_t i = 0; i < count; ++i) {
    trace::Frame frame{.number = i, .bones = {{"a\"\n龙", {any(), any(), any(), any(), -HUGE_VAL, 1e20}}}};
    // Two slots share a name, and their uvs sometimes change and sometimes do not.
    for (int slot = 0; slot < 2; ++slot) {
      frame.slots.push_back({.name = "twin",
                             .vertices = {any(), any()},
                             .texture = std::to_string(random() % 2),
                             .uvs = {static_cast<double>(random() % 2), 0.5}});
    }
    frame.events.push_back({"frameEvent", "", json::Object{{"ints", json::Array{i}}}});
    frame.groups.set("tags", json::Array{"x"});
    source.frames.push_back(std::move(frame));
  }
  return source;
}

}  // namespace

TEST_CASE("a trace reads back exactly") {
  const auto compression = GENERATE(trace::Compression::none, trace::Compression::zstd);
  ListedFrames source = random_frames(1000);
  std::string bytes;
  trace::write_trace(source.written, source, trace::Encoding::binary, compression,
                     [&](std::string_view piece) { bytes += piece; });

  const testing::ScratchFolder folder;
  const auto file = trace::open_trace_file(folder.write("trace", bytes));
  CHECK(file->header().fields == source.written.fields);
  trace::Frame read;
  for (const trace::Frame& frame : source.frames) {
    REQUIRE(file->next(read));
    REQUIRE(read.bones.at(0).name == frame.bones[0].name);
    REQUIRE(read.bones[0].world == frame.bones[0].world);
    for (std::size_t slot = 0; slot < 2; ++slot) {
      REQUIRE(read.slots.at(slot).vertices == frame.slots[slot].vertices);
      REQUIRE(read.slots[slot].uvs == frame.slots[slot].uvs);
      REQUIRE(read.slots[slot].texture == frame.slots[slot].texture);
    }
    REQUIRE(read.events.at(0).details == frame.events[0].details);
    REQUIRE(read.groups == frame.groups);
  }
  CHECK_FALSE(file->next(read));
}

TEST_CASE("a repeated bone name is numbered, and never collides") {
  std::vector<std::string> names{"arm", "arm", "arm#2", "arm"};
  trace::number_repeats(names);
  CHECK(names == std::vector<std::string>{"arm", "arm#2", "arm#2#2", "arm#3"});
}
