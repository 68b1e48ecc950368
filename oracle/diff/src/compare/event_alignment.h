#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diff/verdict.h"
#include "trace/frame.h"

namespace rigproof::diff {

/// `frameEvent "step"`, and with details also those that are text, such as the rig.
std::string label_of(const trace::Event& event, bool with_details);

/// Whether the two hold the same events, details included, in any order.
bool is_reordering(const std::vector<trace::Event>& expected, const std::vector<trace::Event>& actual);

struct LoggedEvent {
  std::size_t frame = 0;
  std::string type;
  std::string name;
  std::string label;
  /// The label with its details, also where those are not compared.
  std::string full_label;
};

/// A row of the two lists side by side. An event out of order has one row, where the reference has it.
struct AlignedEvent {
  const LoggedEvent* expected = nullptr;
  const LoggedEvent* actual = nullptr;
  EventFault fault = EventFault::none;
};

/// Pairs two sequences so that one lost, added or moved event is one difference. Takes quadratic time.
std::vector<AlignedEvent> align_events(const std::vector<LoggedEvent>& expected,
                                       const std::vector<LoggedEvent>& actual);

}  // namespace rigproof::diff
