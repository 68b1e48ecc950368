#pragma once

#include "play/node.h"
#include "rigproof/dragonbones/rig.h"

namespace rigproof::dragonbones {

/// The way in for the inspection and the binding.
struct Access {
  static const model::Model& model(const Asset& asset) { return *asset.model_; }
  static const std::shared_ptr<const model::Model>& shared_model(const Asset& asset) { return asset.model_; }
  static const play::Node& root(const Rig& rig) { return *rig.node().world.root; }
  /// The rig must not have been moved from.
  static play::World& world(Rig& rig) { return *rig.world_; }
  static play::Node& node(Rig& rig) { return rig.node(); }
  /// Null if it has ended.
  static play::Run* run(const Playback& playback);
};

}  // namespace rigproof::dragonbones
