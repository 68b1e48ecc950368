#pragma once

#include <vector>

#include "queries.h"
#include "rigproof/openbone/instance.h"
#include "run/instance_player.h"
#include "scenarios/step_rule.h"

namespace rigproof::openbone::harness {

/// What a scenario's steps act on.
struct Stage {
  rigproof::Instance& instance;
  Instance& own = *instance.as<Instance>();
  rigproof::Placement placement;
  Queries queries;
};

std::vector<scenarios::StepRule> step_rules();
void apply_step(Stage& stage, const scenarios::Step& step);

}  // namespace rigproof::openbone::harness
