#pragma once

#include <memory>
#include <vector>

#include "inspect/inspector.h"
#include "run/format.h"
#include "run/instance_player.h"

namespace rigproof::formats::dragonbones_format {

namespace db = rigproof::dragonbones;

// steps.cpp
/// What a scenario's `on` step leaves behind: a listener that runs once.
struct Reaction {
  /// Unset for the root.
  std::optional<Instance> nested;
  /// The format's word for it.
  std::string type;
  std::optional<std::string> name;
  std::string animation;
  db::FadeDef fade;
};

/// What steps leave for the next frame, besides changes to the rig.
struct Pending {
  json::Array hits;
  std::vector<Reaction> reactions;
};

std::vector<scenarios::StepRule> step_rules();
void apply_step(Instance& root, const scenarios::Step& step, Pending& pending);

// player.cpp
std::unique_ptr<run::Player> make_player(const Asset& asset, std::string_view rig);

}  // namespace rigproof::formats::dragonbones_format
