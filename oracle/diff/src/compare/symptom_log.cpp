#include "diff/symptom_log.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace rigproof::diff {
namespace {

/// Another machine's rounding may carry an error of less than this many tolerances back within the tolerance.
constexpr double clear_usage = 2;
/// Of one type and name. It bounds the memory that a port without events costs.
constexpr std::size_t max_waiting_events = 1000;

trace::Fields event_groups_of(trace::Fields groups) {
  std::erase_if(groups, [](const std::string& word) { return trace::holder_of(word) != "events"; });
  return groups;
}

std::string kind_of(const Difference& difference) {
  const std::string& part = difference.subject.part;
  std::string kind = difference.group;
  // A group's word comes from a trace, and a list of known failures must be able to hold it.
  std::replace_if(
      kind.begin(), kind.end(), [](unsigned char c) { return c <= ' ' || c == ',' || c == '#'; }, '_');
  const bool has_parts = kind == "bones" || kind == "nested_bones" || kind == "slots";
  if (has_parts) kind += "/" + part;
  if (!std::isfinite(difference.error)) return kind + "/not-finite";
  const bool is_presence = has_parts && (part == "missing" || part == "extra" || part == "order");
  return difference.error > 0 || is_presence ? kind : kind + "/mismatch";
}

}  // namespace

SymptomLog::SymptomLog(const Tolerance& tolerance, const trace::Fields& compared, Per per)
    : per_(per), event_comparer_(tolerance, event_groups_of(compared)) {}

void SymptomLog::note(const std::string& kind, std::size_t frame, double error, std::size_t count,
                      bool is_clear) {
  constexpr std::size_t no_frame = std::numeric_limits<std::uint32_t>::max();
  Symptom& symptom = symptoms_.try_emplace(kind, Symptom{kind, frame, no_frame}).first->second;
  symptom.frame = std::min(symptom.frame, frame);
  if (is_clear) symptom.clear_frame = std::min(symptom.clear_frame, frame);
  symptom.error = std::max(symptom.error, error);
  symptom.count += count;
}

void SymptomLog::note(const Difference& difference) {
  std::string kind = kind_of(difference);
  if (per_ == Per::thing) kind += " " + difference.subject.name;
  if (difference.error > 0 && std::isfinite(difference.error)) {
    note(kind, difference.frame, difference.error, 0, difference.usage >= clear_usage);
  } else {
    note(kind, difference.frame, 0, 1);
  }
}

void SymptomLog::add(const trace::Frame& expected, const trace::Frame& actual, const FrameResult& result) {
  bool events_differ = false;
  for (const auto* differences : {&result.differences, &result.further_differences}) {
    for (const Difference& difference : *differences) {
      if (difference.group == "events") {
        events_differ = true;
      } else {
        note(difference);
      }
    }
  }
  if (events_differ) pair_events(expected, actual);
}

void SymptomLog::enqueue(Side& side, const trace::Frame& frame) {
  for (const trace::Event& event : frame.events) {
    auto& queue = side.waiting[{event.type, event.name}];
    queue.push_back({event, frame.number, side.seen++});
    if (queue.size() <= max_waiting_events) continue;
    note(side.leftover_kind, queue.front().frame, 0, 1);
    queue.pop_front();
  }
}

// An event goes with its like in the same frame, or else with the nearest one before it that has no partner.
void SymptomLog::pair_events(const trace::Frame& expected, const trace::Frame& actual) {
  enqueue(expected_, expected);
  enqueue(actual_, actual);
  const auto take = [&](std::deque<Unpaired>& queue) {
    auto chosen = std::prev(queue.end());
    while (chosen != queue.begin() && std::prev(chosen)->frame == chosen->frame) --chosen;
    Unpaired taken = std::move(*chosen);
    queue.erase(chosen);
    return taken;
  };
  std::map<std::size_t, std::pair<Unpaired, Unpaired>> pairs;
  for (const trace::Frame* frame : {&expected, &actual}) {
    for (const trace::Event& event : frame->events) {
      auto& due = expected_.waiting[{event.type, event.name}];
      auto& given = actual_.waiting[{event.type, event.name}];
      if (due.empty() || given.empty()) continue;
      std::pair pair{take(due), take(given)};
      const std::size_t place = pair.first.place;
      pairs.emplace(place, std::move(pair));
    }
  }
  for (const auto& [place, pair] : pairs) note_pair(pair.first, pair.second);
}

void SymptomLog::note_pair(const Unpaired& expected, const Unpaired& actual) {
  const auto [first, last] = std::minmax(expected.frame, actual.frame);
  if (first != last)
    note(expected.frame < actual.frame ? "events/late" : "events/early", first, double(last - first), 1);
  if (latest_pair_ && (expected.place < latest_pair_->first) != (actual.place < latest_pair_->second))
    note("events/order", first, 0, 1);
  latest_pair_ = {expected.place, actual.place};
  const FrameResult& result = event_comparer_.compare({.number = first, .events = {expected.event}},
                                                      {.number = first, .events = {actual.event}});
  for (const auto* differences : {&result.differences, &result.further_differences}) {
    for (const Difference& difference : *differences) note(difference);
  }
}

std::vector<Symptom> SymptomLog::finish() {
  for (Side* side : {&expected_, &actual_}) {
    for (const auto& [label, queue] : std::exchange(side->waiting, {})) {
      for (const Unpaired& event : queue) note(side->leftover_kind, event.frame, 0, 1);
    }
  }
  std::vector<Symptom> symptoms;
  symptoms.reserve(symptoms_.size());
  for (auto& [kind, symptom] : symptoms_) symptoms.push_back(std::move(symptom));
  return symptoms;
}

}  // namespace rigproof::diff
