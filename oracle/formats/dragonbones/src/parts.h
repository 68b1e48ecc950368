#pragma once

#include <memory>
#include <vector>

#include "inspect/inspector.h"
#include "run/format.h"
#include "run/instance_player.h"
#include "shelf.h"

namespace rigproof::formats::dragonbones_format {

/// What a scenario's `on` step leaves behind: a listener that runs once.
struct Reaction {
  /// Unset for the root.
  std::optional<db::Rig> nested;
  /// The format's word for it.
  std::string type;
  std::optional<std::string> name;
  std::string animation;
  db::FadeDef fade;
};

/// What a scenario's steps need and leave, besides the rig.
struct Stage {
  const Shelf& shelf;
  Reading reading;
  /// Each file stays one asset for as long as the rig plays, whatever the shelf forgets.
  std::map<run::AssetFiles, db::Asset> assets = {};
  json::Array hits = {};
  std::vector<Reaction> reactions = {};
  /// The features of the queries since the latest frame.
  std::vector<std::string_view> asked = {};

  db::Asset asset(const run::AssetFiles& files);
};

struct StepCall {
  /// The one that the step's `in` leads to.
  db::Rig& rig;
  /// Holds `rig`, if that is not the root.
  std::optional<db::Rig>& nested;
  const scenarios::Step& step;
  Stage& stage;

  [[nodiscard]] const std::string& text() const { return json::string_of(step.argument()); }
  [[nodiscard]] double number() const { return step.argument().get<double>(); }
  [[nodiscard]] std::string slot() const { return step.string_or("slot", ""); }
  /// The run that the option or verb `key` names, with the option `layer`. Without a name, the latest.
  [[nodiscard]] db::Playback state(std::string_view key = "animation") const;
  /// The `count` numbers under `key`.
  [[nodiscard]] std::vector<double> numbers(std::string_view key, std::size_t count) const;
};

struct StepKind {
  scenarios::StepRule rule;
  void (*apply)(const StepCall&);
};

// Each has a file of its name in steps/.
std::vector<StepKind> playback_steps();
std::vector<StepKind> look_steps();
std::vector<StepKind> query_steps();

// steps.cpp
std::vector<scenarios::StepRule> step_rules();
/// Any step but `load`.
void apply_step(db::Rig& root, const scenarios::Step& step, Stage& stage);

// player.cpp
std::unique_ptr<run::Player> make_player(const Shelf& shelf, const std::string& rig,
                                         const diff::Switches& flipped);

}  // namespace rigproof::formats::dragonbones_format
