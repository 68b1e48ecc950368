#pragma once

#include "play/node.h"
#include "rigproof/dragonbones/rig.h"

namespace rigproof::dragonbones {

/// The way in for the inspection and the binding.
struct Access {
  static const model::Model& model(const Asset& asset) { return *asset.model_; }
  static const play::Node& root(const Rig& rig) { return *rig.node().world.root; }
};

}  // namespace rigproof::dragonbones
