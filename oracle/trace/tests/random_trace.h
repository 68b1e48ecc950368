#pragma once

// Random traces for the property tests of the encodings and of the comparer.
#include <array>
#include <bit>
#include <limits>
#include <random>

#include "trace/trace_file.h"

namespace rigproof::testing {

inline const trace::Fields every_group{"bones",        "nested_bones", "slots",        "events", "texture",
                                       "uvs",          "indices",      "blend",        "boxes",  "sounds",
                                       "color_offset", "slot_details", "event_details"};

class ListedFrames final : public trace::FrameSource {
 public:
  ListedFrames(trace::Header header, const std::vector<trace::Frame>& frames)
      : header_(std::move(header)), frames_(frames) {}

  const trace::Header& header() override { return header_; }
  bool next(trace::Frame& frame) override {
    if (given_ == frames_.size()) return false;
    frame = frames_[given_++];
    return true;
  }

 private:
  trace::Header header_;
  const std::vector<trace::Frame>& frames_;
  std::size_t given_ = 0;
};

inline std::string encoded(const std::vector<trace::Frame>& frames, trace::Encoding encoding,
                           trace::Compression compression = trace::Compression::none,
                           const trace::Fields& fields = every_group) {
  ListedFrames source({"any", "test", fields}, frames);
  std::string bytes;
  trace::write_trace(source.header(), source, encoding, compression,
                     [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

/// As in a real trace, things come and go, and much of a frame is as in the one before.
class RandomFrames {
 public:
  /// Finite numbers are no larger than `largest`.
  explicit RandomFrames(std::uint64_t seed, double largest = std::numeric_limits<double>::max())
      : random_(seed), largest_(largest) {}

  std::vector<trace::Frame> make(std::size_t count) {
    std::vector<trace::Frame> frames;
    for (trace::Frame frame; frames.size() < count; ++frame.number) {
      change(frame.bones);
      change(frame.nested_bones);
      change(frame.slots);
      frame.events.resize(below(3));
      for (trace::Event& event : frame.events) event = {name(), name(), details()};
      frame.groups = json::Object{{"boxes", tree(3)}, {"sounds", json::Array{name()}}};
      frames.push_back(frame);
    }
    return frames;
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  double number() {
    using Limits = std::numeric_limits<double>;
    const std::array special{0.0,
                             -0.0,
                             1.0,
                             Limits::denorm_min(),
                             -Limits::min() / 3,
                             Limits::quiet_NaN(),
                             Limits::infinity(),
                             -Limits::infinity(),
                             largest_};
    if (below(2) == 0) return special.at(below(special.size()));
    const auto any = std::bit_cast<double>(random_());
    return std::abs(any) <= largest_ ? any : static_cast<double>(below(1000)) / 7;
  }

  std::string name() {
    using namespace std::string_literals;
    const std::array parts{""s,
                           "arm"s,
                           "龙"s,
                           "\"\\"s,
                           "\r\n"s,
                           "\0"s,
                           "\xF0\x9F\xA6\xB4"s,
                           "{\"end\":1}"s,
                           std::string(130, 'x')};
    // One draw a statement, so that every compiler makes the same name.
    std::string text = parts.at(below(parts.size()));
    if (below(2) == 0) text += parts.at(below(parts.size()));
    return text;
  }

  std::vector<double> numbers() {
    std::vector<double> list(below(20) == 0 ? 130 : 2 * below(3));
    for (double& item : list) item = number();
    return list;
  }

  json::Value tree(int depth) {
    switch (below(depth > 0 ? 7 : 4)) {
      case 0:
        return {};
      case 1:
        return below(2) == 0;
      case 2:
        return number();
      case 3:
        return name();
      case 4:
        return below(2) == 0 ? json::Value(json::Array{}) : json::Value(json::Object{});
      case 5:
        return json::Array{tree(depth - 1), tree(depth - 1)};
      default:
        return json::Object{{"vertices", tree(depth - 1)}, {name(), tree(depth - 1)}};
    }
  }

  json::Value details() {
    return below(2) == 0 ? json::Value() : json::Object{{"time", number()}, {name(), tree(2)}};
  }

  void change(std::vector<trace::Bone>& bones) {
    if (below(3) == 0) bones.resize(below(4));
    for (std::size_t i = 0; i < bones.size(); ++i) {
      if (bones[i].name.empty() || below(4) == 0) bones[i].name = name() + std::to_string(i);
      if (below(2) == 0) bones[i].world = {number(), number(), number(), number(), number(), number()};
    }
  }

  void change(std::vector<trace::Slot>& slots) {
    if (below(3) == 0) slots.resize(below(5));
    if (slots.size() > 1 && below(4) == 0) std::swap(slots.front(), slots.back());
    for (trace::Slot& slot : slots) {
      for (std::string* text : {&slot.name, &slot.texture, &slot.blend}) {
        if (below(3) == 0) *text = name();
      }
      if (below(3) == 0) slot.vertices = numbers();
      for (trace::SharedNumbers* list : {&slot.uvs, &slot.indices}) {
        if (below(3) == 0) *list = numbers();
      }
      for (Color* color : {&slot.color, &slot.color_offset}) {
        if (below(3) == 0) *color = {number(), number(), number(), number()};
      }
      // A change that == does not see.
      if (std::vector<double> uvs = slot.uvs.list(); !uvs.empty() && uvs[0] == 0) {
        uvs[0] = -uvs[0];
        slot.uvs = uvs;
      }
      slot.details = details();
    }
  }

  std::mt19937_64 random_;
  double largest_;
};

}  // namespace rigproof::testing
