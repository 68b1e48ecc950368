#pragma once

#include <memory>
#include <optional>

#include "draw/hit_areas.h"
#include "draw/painter.h"
#include "play/machine.h"
#include "play/tracks.h"

namespace rigproof::openbone {

/// Everything that an Instance owns. Its parts refer to each other, so it never moves.
struct Engine {
  Engine(std::shared_ptr<const model::Document> shared, const ScriptLimits& script_limits);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() = default;

  /// `seconds` has been scaled by the size of `speed`.
  void advance(double seconds);
  void seek(double seconds);
  void start_machine(Index index);
  /// Does nothing if none runs.
  void end_machine();
  Drawing draw();
  /// The machine's input, or without a machine the default of any machine's. Nullptr if there is none.
  [[nodiscard]] const InputValue* find_input(std::string_view name) const;

  std::shared_ptr<const model::Document> document;
  const model::Document& doc;
  ScriptLimits limits;
  Outbox outbox;
  Mixer mixer;
  Rig rig;
  Overrides overrides;
  HitAreas hit_areas;
  Painter painter;
  Tracks tracks;
  std::optional<Machine> machine;
  double speed = 1;
  bool paused = false;
  bool painted = false;
  bool boxes_collected = false;
  /// Whether time has stood still since a seek. Only diagnosis asks.
  bool sought = false;

 private:
  void pose_tracks(double seconds);
};

}  // namespace rigproof::openbone
