#include "compare/event_alignment.h"

#include <fmt/core.h>

#include <algorithm>

#include "rigproof/support/wording.h"

namespace rigproof::diff {
namespace {

constexpr float gap_cost = 1;
constexpr float never = 1e9F;

std::size_t frames_apart(const LoggedEvent& one, const LoggedEvent& other) {
  return std::max(one.frame, other.frame) - std::min(one.frame, other.frame);
}

/// Under two gaps for the same event, and less for nearer frames.
float pairing_cost(const LoggedEvent& expected, const LoggedEvent& actual) {
  const auto apart = static_cast<float>(frames_apart(expected, actual));
  return expected.label == actual.label ? apart / (apart + 3) : never;
}

/// What became of an event, if the one that is missing here is the one that is extra there.
EventFault displacement(const LoggedEvent& missing, const LoggedEvent& extra) {
  constexpr std::size_t nearby = 2;
  const std::size_t apart = frames_apart(missing, extra);
  if (missing.label == extra.label && apart <= nearby)
    return apart == 0 ? EventFault::reordered : EventFault::moved;
  return missing.type == extra.type && missing.name == extra.name && apart == 0 ? EventFault::details
                                                                                : EventFault::none;
}

void join_displaced(std::vector<AlignedEvent>& rows) {
  for (const EventFault fault : {EventFault::reordered, EventFault::moved, EventFault::details}) {
    for (AlignedEvent& missing : rows) {
      if (missing.fault != EventFault::missing) continue;
      const auto extra = std::find_if(rows.begin(), rows.end(), [&](const AlignedEvent& row) {
        return row.fault == EventFault::extra && displacement(*missing.expected, *row.actual) == fault;
      });
      if (extra == rows.end()) continue;
      missing = {missing.expected, extra->actual, fault};
      *extra = {};
    }
  }
  std::erase_if(rows,
                [](const AlignedEvent& row) { return row.expected == nullptr && row.actual == nullptr; });
}

}  // namespace

std::string label_of(const trace::Event& event, bool with_details) {
  std::string label = event.name.empty() ? event.type : fmt::format("{} \"{}\"", event.type, event.name);
  if (!with_details || !event.details.is_object()) return label;
  std::vector<std::string> details;
  for (const auto& [key, detail] : json::members_of(event.details)) {
    if (detail.is_string() && !json::string_of(detail).empty()) {
      details.push_back(key + " " + json::string_of(detail));
    }
  }
  std::sort(details.begin(), details.end());
  return details.empty() ? label : fmt::format("{} ({})", label, join(details, ", "));
}

bool is_reordering(const std::vector<trace::Event>& expected, const std::vector<trace::Event>& actual) {
  const auto sorted_labels = [](const std::vector<trace::Event>& events) {
    std::vector<std::string> labels;
    labels.reserve(events.size());
    for (const trace::Event& event : events) labels.push_back(label_of(event, true));
    std::sort(labels.begin(), labels.end());
    return labels;
  };
  return expected.size() > 1 && sorted_labels(expected) == sorted_labels(actual);
}

std::vector<AlignedEvent> align_events(const std::vector<LoggedEvent>& expected,
                                       const std::vector<LoggedEvent>& actual) {
  // cost(e, a) is that of aligning what is left from those two positions on.
  const std::size_t width = actual.size() + 1;
  std::vector<float> table((expected.size() + 1) * width);
  const auto cost = [&](std::size_t e, std::size_t a) -> float& { return table[e * width + a]; };
  const auto paired = [&](std::size_t e, std::size_t a) {
    return e < expected.size() && a < actual.size()
               ? pairing_cost(expected[e], actual[a]) + cost(e + 1, a + 1)
               : never;
  };
  const auto dropped = [&](std::size_t e, std::size_t a) {
    return e < expected.size() ? gap_cost + cost(e + 1, a) : never;
  };
  const auto added = [&](std::size_t e, std::size_t a) {
    return a < actual.size() ? gap_cost + cost(e, a + 1) : never;
  };
  for (std::size_t e = expected.size() + 1; e-- > 0;) {
    for (std::size_t a = width; a-- > 0;) {
      if (e < expected.size() || a < actual.size())
        cost(e, a) = std::min({paired(e, a), dropped(e, a), added(e, a)});
    }
  }

  std::vector<AlignedEvent> rows;
  for (std::size_t e = 0, a = 0; e < expected.size() || a < actual.size();) {
    if (paired(e, a) == cost(e, a)) {
      const EventFault fault = expected[e].frame == actual[a].frame ? EventFault::none : EventFault::moved;
      rows.push_back({&expected[e++], &actual[a++], fault});
    } else if (dropped(e, a) == cost(e, a) &&
               (added(e, a) != cost(e, a) || expected[e].frame <= actual[a].frame)) {
      rows.push_back({&expected[e++], nullptr, EventFault::missing});
    } else {
      rows.push_back({nullptr, &actual[a++], EventFault::extra});
    }
  }
  join_displaced(rows);
  return rows;
}

}  // namespace rigproof::diff
