#pragma once

#include "model.h"

namespace rigproof::dragonbones::model {

/// The most IK constraints in one wave.
inline constexpr std::size_t iks_per_wave = 8;

/// Sets the pointers of a model that will no longer move. Works out what only makes playing quicker:
/// an armature's waves and counts, a bone's `plain` and `memo`, world alphas, and the clusters of a skinned
/// mesh. The waves give the same result as solving bone by bone.
void plan_playback(Model& model);

}  // namespace rigproof::dragonbones::model
