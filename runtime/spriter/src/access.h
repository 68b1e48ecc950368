#pragma once

#include "play/state.h"
#include "rigproof/spriter/instance.h"

namespace rigproof::spriter {

/// The way in for the inspection and the binding.
struct Access {
  static const Project& project(const Asset& asset) { return *asset.project_; }
  static const State& state(const Instance& instance) { return instance.state(); }
  static State& state(Instance& instance) { return instance.state(); }
};

}  // namespace rigproof::spriter
