#pragma once

#include <string_view>

#include "trace/frame.h"
#include "trace/header.h"

namespace rigproof::trace {

/// `bones`, `slots` and `events`.
Fields core_fields();

/// A list of fields, sorted by where in a frame each group stands.
struct Groups {
  Groups() = default;
  explicit Groups(const Fields& fields);

  bool bones = false;
  bool nested_bones = false;
  bool slots = false;
  bool events = false;
  // These stand within slots and events, and are false without them.
  bool texture = false;
  bool uvs = false;
  bool indices = false;
  bool blend = false;
  bool color_offset = false;
  bool slot_details = false;
  bool event_details = false;
  /// Each is a key of the frame.
  Fields others;
};

/// `slots` or `events` for a group that stands within them, otherwise `word` itself.
std::string_view holder_of(std::string_view word);

/// Whether `ignored` has the group, or the one that it stands within.
bool is_ignored(std::string_view word, const Fields& ignored);

/// Removes the events that a word `events:TYPE` names, and returns the words that named any.
Fields drop_ignored_events(Frame& frame, const Fields& ignored);

}  // namespace rigproof::trace
