#pragma once

#include "rigproof/openbone/instance.h"
#include "trace/frame.h"

// What an instance shows, as a trace holds it.
namespace rigproof::openbone::harness {

/// Fills the slots, and the groups `slot_states`, `states`, `boxes`, `masks` and `styles`.
void write_picture(Instance& instance, const Contents& contents, trace::Frame& frame);

trace::Event to_trace(const Event& event);
json::Value to_trace(const AudioCommand& command);

}  // namespace rigproof::openbone::harness
