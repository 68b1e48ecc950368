#pragma once

#include "inspect/inspector.h"
#include "rigproof/event.h"
#include "trace/frame.h"
#include "trace/header.h"

namespace rigproof::formats::spriter_parts {

/// The groups of a project's traces. Those that the reference never has are left out where they stay empty.
trace::Fields fields_of(const spriter::Asset& asset);

trace::Event to_trace(const Event& event);
/// Gives the frame's slots their untrimmed corners and their details, and writes every group but `sounds`.
void write_groups(const spriter::Instance& own, const trace::Fields& fields, trace::Frame& frame);

}  // namespace rigproof::formats::spriter_parts
