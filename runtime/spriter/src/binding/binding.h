#pragma once

#include "rigproof/spriter/asset.h"
#include "rigproof/spriter/choices.h"
#include "rigproof/spriter/defects.h"
#include "rigproof/support/binding.h"

namespace rigproof::spriter {

/// The asset as the common API plays it.
std::shared_ptr<const binding::Asset> bind_asset(const Asset& asset, Defects defects, Choices choices = {});

}  // namespace rigproof::spriter
