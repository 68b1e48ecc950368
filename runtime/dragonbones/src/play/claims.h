#pragma once

#include <utility>

#include "play/node.h"
#include "play/scratch.h"

// How runs share a property.
namespace rigproof::dragonbones::play {

/// Those of the node's present turn.
inline Claims& claims_of(Node& node) {
  Claims& claims = scratch().claims;
  if (!std::exchange(node.has_claims, true)) ++claims.turn;
  return claims;
}

/// Takes the run's share of a property. Says whether higher layers have left any.
inline bool claim(World& world, const Claims& claims, Claim& property, const Run& run) {
  if (property.turn != claims.turn) {
    property = {.turn = claims.turn, .layer = run.layer, .left = 1};
  } else {
    property.first = false;
    if (property.left > 0 && property.layer != run.layer) {
      property.left = property.taken >= property.left ? 0 : property.left - property.taken;
      property.layer = run.layer;
      property.taken = 0;
    }
    if (!(property.left > 0)) return false;
  }
  property.weight = run.share * property.left;
  if (!run.additive || world.meets(Defect::additive_ignored)) property.taken += property.weight;
  return true;
}

inline void mix(double& result, double value, const Claim& property) {
  result = property.first ? value * property.weight : result + value * property.weight;
}

/// Whether the target must be recomputed.
inline bool take_change(const Run& run, Cursor& cursor) {
  // Quirk: in the frame in which a fade in ends, only a track whose own value changed says so.
  const bool fade_just_ended = run.fade.way == Fade::Way::neither && run.fade.phase == Phase::done;
  const bool changed = cursor.changed || !fade_just_ended;
  cursor.changed = false;
  return changed;
}

}  // namespace rigproof::dragonbones::play
