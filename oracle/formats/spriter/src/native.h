#pragma once

#include <memory>
#include <vector>

#include "run/format.h"

namespace rigproof::formats::spriter_parts {

std::vector<scenarios::StepRule> step_rules();
std::unique_ptr<run::NativeAsset> native_asset(const Asset& asset);

}  // namespace rigproof::formats::spriter_parts
