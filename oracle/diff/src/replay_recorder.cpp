#include "replay_recorder.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "inspection_budget.h"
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

/// Puts the index of an equal thing of `expected` in place of each thing of `actual` that has one.
void refer_to_twins(json::Array& actual, const json::Array& expected) {
  // A thing starts with its kind and the index of its name or shape.
  const auto identity = [](const json::Value& thing) {
    return 2 * static_cast<std::size_t>(thing.items()[1].number()) + (thing.items()[0] == "b" ? 1 : 0);
  };
  std::unordered_map<std::size_t, std::vector<std::size_t>> waiting;
  for (std::size_t i = expected.size(); i-- > 0;) waiting[identity(expected[i])].push_back(i);
  for (json::Value& thing : actual) {
    std::vector<std::size_t>& candidates = waiting[identity(thing)];
    if (candidates.empty()) continue;
    if (expected[candidates.back()] == thing) thing = candidates.back();
    candidates.pop_back();
  }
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
  std::vector<std::size_t>& known = shapes_by_name_[slot.name];
  for (const std::size_t index : known) {
    if (shapes_[index].texture == slot.texture && shapes_[index].uvs == slot.uvs) return index;
  }
  known.push_back(shapes_.size());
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
  std::unordered_map<std::string_view, const trace::Slot*> lenders;
  if (!groups_.uvs && &frame != &textured) {
    for (const trace::Slot& slot : textured.slots) lenders.try_emplace(slot.name, &slot);
  }
  for (const trace::Slot& slot : frame.slots) {
    const auto lender = lenders.find(slot.name);
    const trace::Slot& shape = lender != lenders.end() ? *lender->second : slot;
    json::Array thing{"s", shape_index(shape), rounded(slot.color.a, 100)};
    for (const double coordinate : slot.vertices) thing.push_back(rounded(coordinate, 100));
    things.emplace_back(std::move(thing));
  }
  return things;
}

void ReplayRecorder::keep(const trace::Frame& expected, const trace::Frame& actual,
                          const std::vector<Difference>& differences, const Witness* witness) {
  if (frames_.empty() && witness != nullptr) {
    for (const trace::Bone& bone :
         std::span(expected.bones).first(std::min(expected.bones.size(), max_inspected_things))) {
      const auto inputs = witness->inspect({"bone", bone.name, "position"}).inputs;
      if (!inputs.empty())
        parents_.emplace_back(json::Array{name_index(bone.name), name_index(inputs.front())});
    }
  }
  const json::Array expected_things = things_of(expected, expected);
  json::Array actual_things = things_of(actual, expected);
  refer_to_twins(actual_things, expected_things);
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

std::set<std::string> ReplayRecorder::textures() const {
  std::set<std::string> names;
  for (const trace::Slot& shape : shapes_) names.insert(shape.texture);
  return names;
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
