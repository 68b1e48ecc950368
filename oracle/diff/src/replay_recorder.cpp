#include "replay_recorder.h"

#include <algorithm>
#include <cmath>

#include "rigproof/support/json_writer.h"

namespace rigproof::diff {
namespace {

constexpr std::size_t max_buckets = 400;
constexpr std::size_t max_windows = 3;
constexpr std::size_t window_bytes = 160'000;
constexpr std::size_t min_window_frames = 6;
constexpr std::size_t max_window_frames = 100;
constexpr std::size_t max_marked = 40;
constexpr std::size_t max_event_rows = 200;

json::Value rounded(double number, double scale) {
  return std::round(number * scale) / scale;
}

json::Value to_three_digits(double number) {
  if (number == 0 || !std::isfinite(number)) return number;
  return rounded(number, std::pow(10, 2 - std::floor(std::log10(number))));
}

json::Value event_cell(const LoggedEvent* event) {
  return event != nullptr ? json::Array{event->frame, event->label} : json::Value();
}

}  // namespace

void ReplayRecorder::plot(std::size_t frame, const FrameResult& result) {
  last_frame_ = frame;
  while (frame / frames_per_bucket_ >= max_buckets) {
    buckets_.resize(max_buckets);
    for (std::size_t i = 0; i < max_buckets / 2; ++i) {
      const Bucket left = buckets_[2 * i];
      const Bucket right = buckets_[2 * i + 1];
      buckets_[i] = {std::max(left.error, right.error), left.wrong || right.wrong};
    }
    buckets_.resize(max_buckets / 2);
    frames_per_bucket_ *= 2;
  }
  buckets_.resize(frame / frames_per_bucket_ + 1);
  Bucket& bucket = buckets_.back();
  bucket = {std::max(bucket.error, result.tally.max_error), bucket.wrong || !result.differences.empty()};
}

void ReplayRecorder::open_window() {
  if (windows_++ >= max_windows) return;
  window_frames_ = 0;
  window_end_bytes_ = frames_.size() + window_bytes;
}

bool ReplayRecorder::wants(std::size_t frame) const {
  return windows_ > 0 && frame >= next_frame_ && window_frames_ < max_window_frames &&
         (window_frames_ < min_window_frames || frames_.size() < window_end_bytes_);
}

std::size_t ReplayRecorder::name_index(const std::string& name) {
  const auto [entry, is_new] = name_indices_.try_emplace(name, names_.size());
  if (is_new) names_.emplace_back(name);
  return entry->second;
}

std::size_t ReplayRecorder::shape_index(const trace::Slot& slot) {
  const auto known = std::find_if(shapes_.begin(), shapes_.end(), [&](const trace::Slot& shape) {
    return shape.name == slot.name && shape.texture == slot.texture && shape.uvs == slot.uvs;
  });
  if (known != shapes_.end()) return static_cast<std::size_t>(known - shapes_.begin());
  shapes_.push_back({.name = slot.name, .texture = slot.texture, .uvs = slot.uvs, .indices = slot.indices});
  return shapes_.size() - 1;
}

// A side that writes no uvs borrows those of the slot of the same name in `textured`.
json::Array ReplayRecorder::things_of(const trace::Frame& frame, const trace::Frame& textured) {
  json::Array things;
  for (const auto* bones : {&frame.bones, &frame.nested_bones}) {
    for (const auto& [name, m] : *bones) {
      things.emplace_back(json::Array{"b", name_index(name), rounded(m.a, 1e3), rounded(m.b, 1e3),
                                      rounded(m.x, 100), rounded(m.y, 100)});
    }
  }
  for (const trace::Slot& slot : frame.slots) {
    const auto twin = std::find_if(textured.slots.begin(), textured.slots.end(),
                                   [&](const trace::Slot& other) { return other.name == slot.name; });
    const trace::Slot& shape =
        groups_.uvs || &frame == &textured || twin == textured.slots.end() ? slot : *twin;
    json::Array thing{"s", shape_index(shape), rounded(slot.color.a, 100)};
    for (const double coordinate : slot.vertices) thing.push_back(rounded(coordinate, 100));
    things.emplace_back(std::move(thing));
  }
  return things;
}

void ReplayRecorder::keep(const trace::Frame& expected, const trace::Frame& actual,
                          const std::vector<Difference>& differences, const Witness* witness) {
  if (frames_.empty() && witness != nullptr) {
    for (const trace::Bone& bone : expected.bones) {
      const auto inputs = witness->inspect({"bone", bone.name, "position"}).inputs;
      if (!inputs.empty())
        parents_.emplace_back(json::Array{name_index(bone.name), name_index(inputs.front())});
    }
  }
  const json::Array expected_things = things_of(expected, expected);
  json::Array actual_things = things_of(actual, expected);
  std::size_t next_twin = 0;
  for (json::Value& thing : actual_things) {
    const auto twin = std::find(expected_things.begin() + static_cast<std::ptrdiff_t>(next_twin),
                                expected_things.end(), thing);
    if (twin == expected_things.end()) continue;
    next_twin = static_cast<std::size_t>(twin - expected_things.begin());
    thing = next_twin++;
  }
  json::Array wrong;
  for (std::size_t i = 0; i < std::min(differences.size(), max_marked); ++i) {
    const Difference& difference = differences[i];
    wrong.emplace_back(
        json::Array{difference.subject.kind, difference.subject.name, to_three_digits(difference.error)});
  }
  if (!frames_.empty()) frames_ += ',';
  json::append_value(frames_, json::Object{{"frame", expected.number},
                                           {"expected", expected_things},
                                           {"actual", std::move(actual_things)},
                                           {"wrong", std::move(wrong)},
                                           {"wrong_count", differences.size()}});
  next_frame_ = expected.number + 1;
  ++window_frames_;
}

std::string ReplayRecorder::finish(const std::vector<AlignedEvent>& events, bool events_partial) const {
  json::Array shapes;
  for (const trace::Slot& shape : shapes_) {
    json::Array uvs;
    for (const double uv : shape.uvs) uvs.push_back(rounded(uv, 1e4));
    shapes.emplace_back(json::Object{{"name", shape.name},
                                     {"texture", shape.texture},
                                     {"uvs", std::move(uvs)},
                                     {"indices", json::Value::array_of(shape.indices)}});
  }
  json::Array errors;
  json::Array wrong;
  for (const Bucket& bucket : buckets_) {
    errors.push_back(to_three_digits(bucket.error));
    wrong.emplace_back(bucket.wrong ? 1 : 0);
  }
  json::Array rows;
  for (std::size_t i = 0; i < std::min(events.size(), max_event_rows); ++i) {
    rows.emplace_back(
        json::Array{event_cell(events[i].expected), event_cell(events[i].actual), name_of(events[i].fault)});
  }
  std::string text =
      json::to_text(json::Object{{"names", names_},
                                 {"parents", parents_},
                                 {"shapes", std::move(shapes)},
                                 {"last_frame", last_frame_},
                                 {"frames_per_bucket", frames_per_bucket_},
                                 {"errors", std::move(errors)},
                                 {"wrong", std::move(wrong)},
                                 {"events", std::move(rows)},
                                 {"events_partial", events_partial || events.size() > max_event_rows}});
  // The frames are kept as text, which takes a tenth of the memory of a tree.
  text.insert(text.size() - 1, ",\"frames\":[" + frames_ + "]");
  return text;
}

}  // namespace rigproof::diff
