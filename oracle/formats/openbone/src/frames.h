#pragma once

#include "rigproof/event.h"
#include "rigproof/openbone/instance.h"
#include "trace/frame.h"

// What an instance shows, as a trace holds it.
namespace rigproof::openbone::harness {

/// Fills the details of the slots, and the groups `slot_states`, `states`, `boxes`, `masks` and `styles`.
void write_picture(Instance& instance, const Contents& contents, trace::Frame& frame);

trace::Event to_trace(const rigproof::Event& event);
/// For an event that has a sound, or mutes a bus.
json::Value audio_command(const rigproof::Event& event);

}  // namespace rigproof::openbone::harness
