#pragma once

#include <span>

#include "model.h"
#include "rigproof/dragonbones/asset.h"

namespace rigproof::dragonbones::load {

/// Reads and checks a whole asset. Throws Error.
model::Model read_model(const Source& skeleton, std::span<const Source> atlases, Defects defects);

}  // namespace rigproof::dragonbones::load
