#include "diagnose/event_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "diagnose/experiments.h"
#include "diagnose/origins.h"
#include "diagnose/patterns.h"
#include "diagnose/switch_blame.h"
#include "rigproof/support/wording.h"

namespace rigproof::diff {
namespace {

constexpr std::size_t max_logged = 1000;
constexpr std::size_t max_agreeing = 40;
/// For how many frames after the origin an experiment must go on giving the actual events.
constexpr std::size_t frames_to_confirm = 8;

/// Events by frame and label, each of which can be claimed once.
class EventPool {
 public:
  explicit EventPool(const std::vector<LoggedEvent>& events) {
    for (const LoggedEvent& event : events) left_.emplace(event.frame, event.label);
  }

  bool claim(std::size_t frame, const std::string& label) { return !left_.extract({frame, label}).empty(); }
  [[nodiscard]] std::size_t size() const { return left_.size(); }

 private:
  std::multiset<std::pair<std::size_t, std::string>> left_;
};

// Rounding or a slip may move the events of a frame or two, but not those of this many.
constexpr std::size_t frames_of_a_habit = 3;

std::size_t frames_in(const std::vector<LoggedEvent>& events) {
  std::set<std::size_t> frames;
  for (const LoggedEvent& event : events) frames.insert(event.frame);
  return frames.size();
}

Difference difference_of(const AlignedEvent& row) {
  const LoggedEvent& event = row.expected != nullptr ? *row.expected : *row.actual;
  const auto told = [&](const LoggedEvent* side) -> json::Value {
    if (side == nullptr) return {};
    return row.fault == EventFault::moved ? fmt::format("{} in frame {}", side->label, side->frame)
                                          : side->label;
  };
  return {.frame = row.actual != nullptr ? std::min(event.frame, row.actual->frame) : event.frame,
          .group = "events",
          .subject = {"event", event.name, event.type},
          .expected = told(row.expected),
          .actual = told(row.actual)};
}

std::string labels_in(const std::vector<LoggedEvent>& events, std::size_t frame) {
  std::vector<std::string> labels;
  for (const LoggedEvent& event : events) {
    if (event.frame == frame) labels.push_back(event.label);
  }
  return join(labels, "; ");
}

}  // namespace

void EventLog::add(const trace::Frame& expected, const trace::Frame& actual, bool differ) {
  if (expected_.size() >= max_logged || actual_.size() >= max_logged) {
    partial_ = true;
    return;
  }
  last_frame_ = expected.number;
  diverged_ = diverged_ || differ;
  for (const auto& [log, frame] : {std::pair{&expected_, &expected}, std::pair{&actual_, &actual}}) {
    for (const trace::Event& event : frame->events) {
      if (diverged_ && log->size() >= max_logged) break;
      const std::string full_label = label_of(event, true);
      log->push_back({expected.number, event.type, event.name,
                      with_details_ ? full_label : label_of(event, false), full_label});
    }
    if (diverged_ || log->size() <= max_agreeing) continue;
    log->erase(log->begin(), log->end() - max_agreeing);
    partial_ = true;
  }
}

bool EventLog::replay_explains(const Witness& witness, std::size_t frame, const Variation& variation,
                               std::size_t frames_after) const {
  const auto replayed = witness.replay(frame, variation);
  if (!replayed) return false;
  for (std::size_t at = frame; at <= std::max(frame, std::min(frame + frames_after, last_frame_)); ++at) {
    if (!follow_to(*replayed, at)) return false;
    std::vector<std::string> labels;
    for (const trace::Event& event : replayed->frame().events)
      labels.push_back(label_of(event, with_details_));
    if (join(labels, "; ") != labels_in(actual_, at)) return false;
  }
  return true;
}

// A port that drops an event looks like a late one in that frame, but does not make up for it in the next.
bool EventLog::is_boundary_flip(const Witness& witness, const Finding& finding, double nudge) const {
  const bool is_one_sided =
      finding.event_fault == EventFault::missing || finding.event_fault == EventFault::extra;
  return replay_explains(witness, finding.origin.frame, {.nudge = nudge}, is_one_sided ? 1 : 0);
}

void EventLog::classify(Finding& finding, const Witness* witness) const {
  const std::size_t frame = finding.origin.frame;
  const auto plain = witness != nullptr ? witness->replay(frame, {}) : nullptr;
  if (plain) {
    Inspection inspection = plain->inspect(finding.origin.subject);
    add_suspects(inspection.influences, finding.suspects);
    finding.facts = std::move(inspection.facts);
  }
  const bool changeable = plain && !replay_explains(*witness, frame, {});
  const auto is_explained = [&](const Variation& variation) {
    return replay_explains(*witness, frame, variation);
  };
  if (changeable && blame_switches(finding, *plain, is_explained)) {
    finding.lag = 0;
    return;
  }
  if (changeable) {
    run_experiments(finding, *witness, [&](const Variation& variation) {
      return replay_explains(*witness, frame, variation, frames_to_confirm);
    });
  }
  if (changeable && finding.pattern != Pattern::lag &&
      (is_boundary_flip(*witness, finding, 1) || is_boundary_flip(*witness, finding, -1))) {
    finding.pattern = Pattern::boundary;
    finding.note = "the frame is on a key or a loop's end, and the events are those of its other side";
  } else if (finding.lag != 0) {
    finding.pattern = Pattern::lag;
    finding.note = "the right events come " + describe_lag(finding.lag);
  } else if (finding.event_fault == EventFault::reordered) {
    finding.note = "the right events come in the wrong order";
    finding.origin.expected = labels_in(expected_, frame);
    finding.origin.actual = labels_in(actual_, frame);
  } else if (finding.event_fault == EventFault::missing) {
    finding.pattern = Pattern::missing;
    finding.note = "the runtime under test does not dispatch it";
  } else if (finding.event_fault == EventFault::extra) {
    finding.note = "the reference does not dispatch it";
  }
  if (finding.pattern != Pattern::lag) finding.lag = 0;
}

std::size_t EventLog::unmatched() const {
  EventPool due(expected_);
  const auto extra = std::count_if(actual_.begin(), actual_.end(), [&](const LoggedEvent& event) {
    return !due.claim(event.frame, event.label);
  });
  return due.size() + static_cast<std::size_t>(extra);
}

// Some events may be on time all the same, such as those that a call raises before the next advance.
EventLog EventLog::without_lag(int lag, std::vector<LoggedEvent>& lagging) const {
  EventLog mended = *this;
  EventPool due(expected_);
  for (LoggedEvent& event : mended.actual_) {
    if (!due.claim(event.frame - lag, event.label)) continue;
    lagging.push_back(event);
    event.frame -= lag;
  }
  std::stable_sort(mended.actual_.begin(), mended.actual_.end(),
                   [](const auto& one, const auto& other) { return one.frame < other.frame; });
  // The lag has pushed some events of one side out of the scenario.
  const auto drop_pushed_out = [&](std::vector<LoggedEvent>& events, EventPool other_side, int shift) {
    std::erase_if(events, [&](const LoggedEvent& event) {
      return !other_side.claim(event.frame, event.label) && event.frame + shift > last_frame_;
    });
  };
  if (lag > 0) drop_pushed_out(mended.expected_, EventPool(mended.actual_), lag);
  if (lag < 0) drop_pushed_out(mended.actual_, EventPool(mended.expected_), -lag);
  return mended;
}

bool EventLog::is_constant(int lag, const std::vector<LoggedEvent>& lagging) const {
  if (frames_in(lagging) >= frames_of_a_habit) return true;
  if (lagging.empty()) return false;
  // With so few to go by, every event from the first of them on must share the lag.
  const std::size_t from = std::min(lagging.front().frame, lagging.front().frame - lag);
  const auto since = std::count_if(actual_.begin(), actual_.end(),
                                   [&](const LoggedEvent& event) { return event.frame >= from; });
  return static_cast<std::size_t>(since) == lagging.size() && (std::abs(lag) == 1 || frames_in(lagging) > 1);
}

std::vector<Finding> EventLog::findings(const Witness* witness) const {
  constexpr int max_lag = 8;
  std::vector<Finding> found;
  EventLog in_step = *this;
  // A lag must account for at least half of what is wrong.
  std::size_t to_beat = (unmatched() + 2) / 2;
  for (int frames = 1; frames <= max_lag && unmatched() > 0; ++frames) {
    for (const int lag : {frames, -frames}) {
      std::vector<LoggedEvent> lagging;
      EventLog mended = without_lag(lag, lagging);
      if (mended.unmatched() >= to_beat || !is_constant(lag, lagging)) continue;
      // Events that repeat fit several lags about equally well, and then the shortest is meant.
      to_beat = mended.unmatched() / 2;
      in_step = std::move(mended);
      LoggedEvent due = lagging.front();
      due.frame -= lag;
      const Pattern pattern = frames_in(lagging) >= frames_of_a_habit ? Pattern::lag : Pattern::logic;
      found = {{.origin = difference_of({&due, &lagging.front(), EventFault::moved}),
                .pattern = pattern,
                .lag = lag,
                .event_fault = EventFault::moved}};
    }
  }
  if (!found.empty()) classify(found.back(), witness);

  // Only the first, since a state that has gone wrong once spoils the events after it.
  const std::vector<AlignedEvent> rows = in_step.aligned();
  const auto wrong = std::find_if(rows.begin(), rows.end(), [](const AlignedEvent& row) {
    return row.fault != EventFault::none && row.fault != EventFault::details;
  });
  if (wrong != rows.end()) {
    found.push_back({.origin = difference_of(*wrong), .event_fault = wrong->fault});
    in_step.classify(found.back(), witness);
  }
  return found;
}

}  // namespace rigproof::diff
