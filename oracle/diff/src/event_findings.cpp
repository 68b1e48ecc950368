#include "event_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "origins.h"
#include "patterns.h"
#include "rigproof/support/text.h"

namespace rigproof::diff {
namespace {

constexpr std::size_t max_logged = 1000;
constexpr std::size_t max_agreeing = 40;

/// The delay, in frames, that makes the most events coincide. 0 unless it clearly does better than none.
int likeliest_lag(const std::vector<LoggedEvent>& expected, const std::vector<LoggedEvent>& actual) {
  constexpr int max_lag = 8;
  const auto coinciding = [&](int lag) {
    std::multiset<std::pair<std::size_t, std::string_view>> due;
    for (const LoggedEvent& event : expected) due.emplace(event.frame + lag, event.label);
    return std::count_if(actual.begin(), actual.end(), [&](const LoggedEvent& event) {
      return !due.extract(std::pair<std::size_t, std::string_view>(event.frame, event.label)).empty();
    });
  };
  int best = 0;
  auto most = coinciding(0);
  for (int frames = 1; frames <= max_lag; ++frames) {
    for (const int lag : {frames, -frames}) {
      const auto count = coinciding(lag);
      if (count > most && 2 * static_cast<std::size_t>(count) >= std::min(expected.size(), actual.size()))
        best = lag;
      most = std::max(most, count);
    }
  }
  return best;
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
      log->push_back({expected.number, event.type, event.name, label_of(event, with_details_)});
    }
    if (diverged_ || log->size() <= max_agreeing) continue;
    log->erase(log->begin(), log->end() - max_agreeing);
    partial_ = true;
  }
}

bool EventLog::replay_explains(const Witness& witness, std::size_t frame, Variation variation) const {
  const auto replayed = witness.replay(frame, variation);
  if (!replayed) return false;
  std::vector<std::string> labels;
  for (const trace::Event& event : replayed->frame().events) labels.push_back(label_of(event, with_details_));
  return join(labels, "; ") == labels_in(actual_, frame);
}

void EventLog::classify(Finding& finding, const Witness* witness) const {
  const std::size_t frame = finding.origin.frame;
  const auto plain = witness != nullptr ? witness->replay(frame, {}) : nullptr;
  if (plain) {
    Insight insight = plain->inspect(finding.origin.subject);
    add_suspects(insight.influences, finding.suspects);
    // Our runtime has not raised an extra event, so anything in the rig may be its source.
    if (finding.event_fault == EventFault::extra)
      add_suspects(plain->inspect({"rig"}).influences, finding.suspects);
    finding.facts = std::move(insight.facts);
  }
  const bool changeable = plain && !replay_explains(*witness, frame, {});
  if (changeable && !plain->defects_met().empty() && replay_explains(*witness, frame, {.defects = false})) {
    blame_defects(finding, *plain);
  } else if (finding.lag != 0) {
    finding.pattern = Pattern::lag;
    finding.note = "the right events come " + describe_lag(finding.lag);
  } else if (changeable && (replay_explains(*witness, frame, {.nudge = 1}) ||
                            replay_explains(*witness, frame, {.nudge = -1}))) {
    finding.pattern = Pattern::boundary;
    finding.note = "the frame is on a key or a loop's end, and the events are those of its other side";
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
}

EventLog EventLog::without_lag(int lag) const {
  EventLog shifted = *this;
  // The lag has pushed some events of one side out of the scenario.
  std::erase_if(shifted.expected_, [&](const LoggedEvent& event) { return event.frame + lag > last_frame_; });
  std::erase_if(shifted.actual_, [&](const LoggedEvent& event) { return event.frame - lag > last_frame_; });
  for (LoggedEvent& event : shifted.actual_) event.frame -= lag;
  return shifted;
}

std::vector<Finding> EventLog::findings(const Witness* witness) const {
  const int lag = likeliest_lag(expected_, actual_);
  const EventLog in_step = without_lag(lag);
  const std::vector<AlignedEvent> rows = in_step.aligned();
  const auto first_that = [&](auto test) { return std::find_if(rows.begin(), rows.end(), test); };

  std::vector<Finding> found;
  const auto lagging = first_that([](const AlignedEvent& row) { return row.fault == EventFault::none; });
  if (lag != 0 && lagging != rows.end()) {
    LoggedEvent late = *lagging->actual;
    late.frame += lag;
    found.push_back({.origin = difference_of({lagging->expected, &late, EventFault::moved}),
                     .lag = lag,
                     .event_fault = EventFault::moved});
    classify(found.back(), witness);
  }
  // Only the first, since a state that has gone wrong once spoils the events after it.
  const auto wrong = first_that([](const AlignedEvent& row) {
    return row.fault != EventFault::none && row.fault != EventFault::details;
  });
  if (wrong != rows.end()) {
    found.push_back({.origin = difference_of(*wrong), .event_fault = wrong->fault});
    in_step.classify(found.back(), witness);
  }
  return found;
}

}  // namespace rigproof::diff
