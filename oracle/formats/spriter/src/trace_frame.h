#pragma once

#include "inspect/inspector.h"
#include "rigproof/instance.h"
#include "trace/frame.h"
#include "trace/header.h"

namespace rigproof::formats::spriter_parts {

/// The groups of a project's traces. Those that the reference never has are left out where they stay empty.
trace::Fields fields_of(const spriter::Asset& asset);

/// Overwrites all of `frame` but its number with what the instance shows.
void write_frame(const Instance& instance, std::span<const Event> events, const trace::Fields& fields,
                 trace::Frame& frame);

}  // namespace rigproof::formats::spriter_parts
