#pragma once

#include <memory>
#include <vector>

#include "run/format.h"

namespace rigproof::formats::spriter_parts {

std::vector<scenarios::StepRule> step_rules();
std::unique_ptr<run::NativeAsset> load_native(const run::AssetFiles& files);

}  // namespace rigproof::formats::spriter_parts
