#pragma once

#include <vector>

#include "compare/event_alignment.h"
#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

/// The events of both sides, from shortly before they first differ, up to a limit.
class EventLog {
 public:
  explicit EventLog(bool with_details) : with_details_(with_details) {}

  void add(const trace::Frame& expected, const trace::Frame& actual, bool differ);

  /// The rows point into this log.
  [[nodiscard]] std::vector<AlignedEvent> aligned() const { return align_events(expected_, actual_); }
  /// Whether events were left out.
  [[nodiscard]] bool is_partial() const { return partial_; }

  /// A constant lag, if there is one, and the first difference that it does not account for.
  [[nodiscard]] std::vector<Finding> findings(const Witness* witness) const;

 private:
  /// How many events have no twin in the same frame on the other side.
  [[nodiscard]] std::size_t unmatched() const;
  /// The log with each event that is `lag` frames late moved back. Those events are added to `lagging`.
  EventLog without_lag(int lag, std::vector<LoggedEvent>& lagging) const;
  [[nodiscard]] bool is_constant(int lag, const std::vector<LoggedEvent>& lagging) const;
  /// Whether our runtime, played with a change, gives the actual events in `frame` and `frames_after` more.
  [[nodiscard]] bool replay_explains(const Witness& witness, std::size_t frame, const Variation& variation,
                                     std::size_t frames_after = 0) const;
  [[nodiscard]] bool is_boundary_flip(const Witness& witness, const Finding& finding, double nudge) const;
  void classify(Finding& finding, const Witness* witness) const;

  bool with_details_;
  std::vector<LoggedEvent> expected_;
  std::vector<LoggedEvent> actual_;
  std::size_t last_frame_ = 0;
  bool diverged_ = false;
  bool partial_ = false;
};

}  // namespace rigproof::diff
