#pragma once

#include "play/state.h"

namespace rigproof::spriter {

/// Lets diagnosis read the loaded project, and what the latest frame was computed from.
struct Inspection {
  static const Project& of(const Asset& asset) { return *asset.project_; }
  static const State& of(const Instance& instance) { return instance.state(); }
};

}  // namespace rigproof::spriter
