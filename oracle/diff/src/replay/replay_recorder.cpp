#include "replay/replay_recorder.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

#include "common/json_text.h"
#include "diagnose/inspection_budget.h"

namespace rigproof::diff {
namespace {

constexpr std::size_t max_buckets = 400;
constexpr std::size_t max_windows = 3;
constexpr std::size_t window_bytes = 32'000;
constexpr std::size_t min_window_frames = 6;
constexpr std::size_t max_window_frames = 100;
constexpr std::size_t max_named = 3;
constexpr std::size_t max_event_rows = 200;
constexpr double steps_per_unit = 50;

enum class Agreement : std::uint8_t { same, wrong, not_compared };

/// What is out of range, or no number, becomes a mark that the viewer does not draw.
std::int64_t in_steps(double number) {
  constexpr double mark = 1e12;
  const double steps = std::round(number * steps_per_unit);
  return static_cast<std::int64_t>(std::abs(steps) < mark ? steps : mark);
}

json::Value rounded(double number, double scale) {
  return std::round(number * scale) / scale;
}

json::Value to_three_digits(double number) {
  if (number == 0 || !std::isfinite(number)) return number;
  return rounded(number, std::pow(10, 2 - std::floor(std::log10(number))));
}

json::Value event_cell(const LoggedEvent* event) {
  return event != nullptr ? json::Array{event->frame, event->full_label} : json::Value();
}

/// Each column lists the events in the order in which its side gave them.
json::Array event_rows(std::span<const AlignedEvent> events) {
  std::vector<const LoggedEvent*> as_given;
  for (const AlignedEvent& row : events) {
    if (row.actual != nullptr) as_given.push_back(row.actual);
  }
  std::ranges::sort(as_given);
  auto next = as_given.begin();
  json::Array rows;
  for (const AlignedEvent& row : events.first(std::min(events.size(), max_event_rows))) {
    const LoggedEvent* actual = row.actual != nullptr ? *next++ : nullptr;
    const bool is_displaced = actual != row.actual && row.fault == EventFault::none;
    rows.emplace_back(json::Array{event_cell(row.expected), event_cell(actual),
                                  name_of(is_displaced ? EventFault::reordered : row.fault)});
  }
  return rows;
}

}  // namespace

struct ReplayRecorder::WrongThings {
  explicit WrongThings(const std::vector<Difference>& differences) {
    for (const Difference& difference : differences) {
      const Subject& subject = difference.subject;
      if (subject.kind == "bone" || subject.kind == "nested_bones") bones.insert(subject.name);
      if (subject.kind == "slot" || subject.kind == "order") slots.insert(subject.name);
    }
  }

  std::unordered_set<std::string_view> bones;
  std::unordered_set<std::string_view> slots;
};

bool shows_movement(std::string_view replay) {
  return !replay.empty() && !replay.starts_with(R"({"moves":false)");
}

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
  window_end_bytes_ = poses_.size() + window_bytes;
}

bool ReplayRecorder::wants(std::size_t frame) const {
  return windows_ > 0 && frame >= next_frame_ && window_frames_ < max_window_frames &&
         (window_frames_ < min_window_frames || poses_.size() < window_end_bytes_);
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
RowPacker::Row ReplayRecorder::row_of(const trace::Frame& frame, const trace::Frame& textured,
                                      const WrongThings& wrong) {
  RowPacker::Row row;
  const auto begin_thing = [&](std::size_t id, bool is_compared, bool is_wrong, std::size_t numbers) {
    const Agreement agreement = is_wrong      ? Agreement::wrong
                                : is_compared ? Agreement::same
                                              : Agreement::not_compared;
    row.insert(row.end(), {static_cast<std::int64_t>(id), static_cast<std::int64_t>(agreement),
                           static_cast<std::int64_t>(numbers)});
  };
  for (const auto& [bones, is_compared] :
       {std::pair{&frame.bones, groups_.bones}, std::pair{&frame.nested_bones, groups_.nested_bones}}) {
    for (const auto& [name, m] : *bones) {
      begin_thing(2 * name_index(name), is_compared, wrong.bones.contains(name), 3);
      row.insert(row.end(), {in_steps(std::atan2(m.b, m.a)), in_steps(m.x), in_steps(m.y)});
    }
  }
  std::unordered_map<std::string_view, const trace::Slot*> lenders;
  if (!groups_.uvs && &frame != &textured) {
    for (const trace::Slot& slot : textured.slots) lenders.try_emplace(slot.name, &slot);
  }
  for (const trace::Slot& slot : frame.slots) {
    const auto lender = lenders.find(slot.name);
    const trace::Slot& shape = lender != lenders.end() ? *lender->second : slot;
    begin_thing(2 * shape_index(shape) + 1, groups_.slots, wrong.slots.contains(slot.name),
                1 + slot.vertices.size());
    row.push_back(in_steps(slot.color.a));
    for (const double coordinate : slot.vertices) row.push_back(in_steps(coordinate));
  }
  return row;
}

// A nested rig plays by itself, even in a setup pose. Its slots stand among the root's, so beside one only
// the root's bones count.
void ReplayRecorder::note_movement(const trace::Frame& expected) {
  if (moves_) return;
  const trace::Frame root{.bones = expected.bones};
  const trace::Frame& watched = expected.nested_bones.empty() ? expected : root;
  RowPacker::Row pose = row_of(watched, watched, WrongThings({}));
  moves_ = !frames_.empty() && pose != first_pose_;
  if (frames_.empty()) first_pose_ = std::move(pose);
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
  const WrongThings wrong(differences);
  const RowPacker::Row expected_row = row_of(expected, expected, wrong);
  RowPacker::Row actual_row = row_of(actual, expected, wrong);
  // Where the two sides agree, that leaves zeros.
  for (std::size_t i = 0; i < std::min(actual_row.size(), expected_row.size()); ++i)
    actual_row[i] -= expected_row[i];
  note_movement(expected);
  expected_rows_.append(expected_row, poses_);
  actual_rows_.append(actual_row, poses_);

  json::Array frame{expected.number, differences.size()};
  for (const Difference& difference : std::span(differences).first(std::min(differences.size(), max_named))) {
    frame.emplace_back(name_index(difference.subject.kind + " " + difference.subject.name));
    frame.push_back(to_three_digits(difference.error));
  }
  frames_.emplace_back(std::move(frame));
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
                                     {"indices", shape.indices}});
  }
  json::Array errors;
  json::Array wrong;
  for (const Bucket& bucket : buckets_) {
    errors.push_back(to_three_digits(bucket.error));
    wrong.emplace_back(bucket.wrong ? 1 : 0);
  }
  return json::to_text(json::Object{{"moves", moves_},
                                    {"names", names_},
                                    {"parents", parents_},
                                    {"shapes", std::move(shapes)},
                                    {"last_frame", last_frame_},
                                    {"frames_per_bucket", frames_per_bucket_},
                                    {"errors", std::move(errors)},
                                    {"wrong", std::move(wrong)},
                                    {"events", event_rows(events)},
                                    {"events_partial", events_partial || events.size() > max_event_rows},
                                    {"frames", frames_},
                                    {"poses", poses_}});
}

}  // namespace rigproof::diff
