#pragma once

#include "rigproof/dragonbones/asset.h"
#include "rigproof/support/binding.h"

namespace rigproof::dragonbones {

/// The asset as the common API plays it.
std::shared_ptr<const binding::Asset> bind_asset(const Asset& asset);

}  // namespace rigproof::dragonbones
