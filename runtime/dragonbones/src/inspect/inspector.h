#pragma once

#include <memory>

#include "rigproof/dragonbones/rig.h"
#include "rigproof/support/inspection.h"

// All that the harness asks of the format's insides.
namespace rigproof::dragonbones::inspection {

std::vector<inspect::Feature> features();
std::unique_ptr<inspect::Inspector> make_inspector(Rig& rig);
/// In the order of the asset's rigs.
std::vector<inspect::RigOutline> outlines(const Asset& asset);

}  // namespace rigproof::dragonbones::inspection
