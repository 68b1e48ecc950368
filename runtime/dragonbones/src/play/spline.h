#pragma once

#include "play/node.h"

namespace rigproof::dragonbones::play {

/// Walks along a path, whose points `state.points` holds as (handle, knot, handle) for each knot. It sets a
/// station after each of `state.gaps`, starting from the constraint's position.
void find_stations(World& world, const model::PathConstraint& constraint, const model::Spline& spline,
                   PathState& state);

}  // namespace rigproof::dragonbones::play
