#include "event_findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "origins.h"
#include "patterns.h"
#include "rigproof/support/text.h"

namespace rigproof::diff {
namespace {

constexpr std::size_t max_logged = 1000;
constexpr std::size_t max_agreeing = 40;

int shift_of(const AlignedEvent& row) {
  return static_cast<int>(row.actual->frame) - static_cast<int>(row.expected->frame);
}

/// The number of frames by which all moved events are moved, or 0.
int common_shift(const std::vector<AlignedEvent>& rows) {
  int shift = 0;
  for (const AlignedEvent& row : rows) {
    if (row.fault != EventFault::moved) continue;
    if (shift != 0 && shift != shift_of(row)) return 0;
    shift = shift_of(row);
  }
  return shift;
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
    finding.facts = std::move(insight.facts);
  }
  const bool changeable = plain && !replay_explains(*witness, frame, {});
  if (changeable && !plain->defects_met().empty() && replay_explains(*witness, frame, {.defects = false})) {
    blame_defects(finding, *plain);
  } else if (changeable && finding.pattern != Pattern::lag &&
             (replay_explains(*witness, frame, {.nudge = 1}) ||
              replay_explains(*witness, frame, {.nudge = -1}))) {
    finding.pattern = Pattern::boundary;
    finding.note = "the frame is on a key or a loop's end, and the events are those of its other side";
  } else if (finding.event_fault == EventFault::moved && finding.lag != 0) {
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

std::vector<Finding> EventLog::findings(const std::vector<AlignedEvent>& rows, const Witness* witness) const {
  const int shift = common_shift(rows);
  const bool all_moved =
      std::none_of(rows.begin(), rows.end(), [](const auto& row) { return row.fault == EventFault::none; });
  // A lag pushes the last events of one side past the end of the log.
  const auto is_pushed_out = [&](const AlignedEvent& row) {
    if (row.fault == EventFault::missing) return shift > 0 && row.expected->frame + shift > last_frame_;
    return row.fault == EventFault::extra && shift < 0 && row.actual->frame - shift > last_frame_;
  };
  std::vector<Finding> found;
  for (const AlignedEvent& row : rows) {
    const auto same_fault = [&](const Finding& finding) { return finding.event_fault == row.fault; };
    if (row.fault == EventFault::none || row.fault == EventFault::details || is_pushed_out(row) ||
        std::any_of(found.begin(), found.end(), same_fault)) {
      continue;
    }
    Finding& finding =
        found.emplace_back(Finding{.origin = difference_of(row), .lag = shift, .event_fault = row.fault});
    if (row.fault == EventFault::moved && shift != 0 && all_moved && rows.size() > 1)
      finding.pattern = Pattern::lag;
    classify(finding, witness);
  }
  return found;
}

}  // namespace rigproof::diff
