#pragma once

#include "model.h"

namespace rigproof::dragonbones::model {

/// The most IK constraints in one wave.
inline constexpr std::size_t iks_per_wave = 8;

/// Fills in `waves`, `Bone::plain` and `Surface::lends_angles`. The waves give the same result as solving bone by
/// bone.
void plan_solving(Armature& armature);

}  // namespace rigproof::dragonbones::model
