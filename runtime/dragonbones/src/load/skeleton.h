#pragma once

#include <functional>
#include <set>

#include "model.h"
#include "rigproof/dragonbones/asset.h"

namespace rigproof::dragonbones::load {

/// Gives the atlases, knowing the name inside the skeleton and the regions that it has no embedded atlas for.
using AtlasSupplier =
    std::function<std::vector<Source>(const std::string& name, std::set<std::string> regions)>;

struct AssetReader {
  /// Reads and checks a whole asset. Throws Error.
  static Asset read(const Source& skeleton, const AtlasSupplier& supply, Defects defects, double scale = 1,
                    double atlas_scale = 1);
};

}  // namespace rigproof::dragonbones::load
