#pragma once

#include <string>

#include "fixture_files.h"
#include "rigproof/dragonbones/asset.h"

namespace rigproof::dragonbones::tests {

/// Calls `visit(asset, rig)` for every armature of every fixture.
template <class Visit>
void for_each_fixture_rig(Defects defects, Visit visit) {
  for (const auto& file : testing::files_ending(testing::fixture("dragonbones"), "_ske.json")) {
    const Asset asset = Asset::load(file, testing::files_ending(file.parent_path(), "_tex.json"), defects);
    for (const std::string& rig : asset.rigs()) {
      INFO(file.filename().string() << ", rig " << rig);
      visit(asset, rig);
    }
  }
}

}  // namespace rigproof::dragonbones::tests
