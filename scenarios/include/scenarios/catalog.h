#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/json_value.h"

namespace rigproof::scenarios {

struct AnimationEntry {
  std::string name;
  /// Seconds of `advance` that one pass takes, with any speed that the file gives it.
  double duration = 0;
  /// The times within a pass, in the same seconds, at which any of its timelines has a key. Ascending.
  std::vector<double> keys;
};

/// Each bone's parent, by their names in the trace. A root is no key.
using Parents = std::map<std::string, std::string, std::less<>>;

struct RigEntry {
  std::string name;
  /// About how many numbers a frame has: six a bone, two a vertex, four a slot, nested rigs included.
  std::size_t values_per_frame = 0;
  std::vector<AnimationEntry> animations;
  /// Empty where our runtime can tell them.
  Parents parents;
  /// Skins or character maps, which the wide suite puts on.
  std::vector<std::string> skins;
};

/// What an asset holds, in file order. Scenarios are derived from the reference's catalog.
struct Catalog {
  std::vector<RigEntry> rigs;
  /// Whether the reference can cross-fade.
  bool fades = true;
  /// What was wrong in the file but did not stop it from loading.
  std::vector<std::string> warnings;

  // Only the driver of an outside format states these. Other formats have them in their descriptor.
  std::string format;
  bool y_up = false;
  unsigned units_per_second = 1;

  /// Whether the reference can play backwards.
  bool reverses = true;

  [[nodiscard]] const Parents& parents_in(std::string_view rig) const;
};

/// As a reference's driver answers `describe`; see docs/schemas/describe.schema.json.
json::Value to_json(const Catalog& catalog);
Catalog read_catalog(json::View object);

}  // namespace rigproof::scenarios
