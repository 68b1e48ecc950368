#pragma once

#include <string>
#include <vector>

#include "rigproof/support/json_value.h"

namespace rigproof::scenarios {

struct AnimationEntry {
  std::string name;
  /// Seconds of `advance` that one pass takes, with any speed that the file gives it.
  double duration = 0;
  /// The times within a pass, in the same seconds, at which any of its timelines has a key. Ascending.
  std::vector<double> keys;
};

struct RigEntry {
  std::string name;
  /// About how many numbers a frame has: six a bone, two a vertex, four a slot, nested rigs included.
  std::size_t values_per_frame = 0;
  std::vector<AnimationEntry> animations;
};

/// What an asset holds, in file order. Scenarios are derived from the reference's catalog.
struct Catalog {
  std::vector<RigEntry> rigs;
  /// Whether the reference can cross-fade.
  bool fades = true;
  /// What was wrong in the file but did not stop it from loading.
  std::vector<std::string> warnings;
};

/// `{"catalog": 1, "rigs": [{"name", "values_per_frame", "animations": [{"name", "duration", "keys"}]}],
/// "fades": true, "warnings": []}`, which is also how a reference driver answers `describe`.
json::Value to_json(const Catalog& catalog);
Catalog read_catalog(json::View object);

}  // namespace rigproof::scenarios
