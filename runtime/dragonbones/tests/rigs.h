#pragma once

#include <string>
#include <vector>

#include "rigproof/dragonbones/rig.h"
#include "testing.h"

namespace rigproof::dragonbones::tests {

using testing::error_of;
using testing::has;

/// A file at 10 frames a second, with the regions "a" (20 by 10) and "b". `armatures` lacks its brackets.
inline std::string file_of(const std::string& armatures) {
  return R"({"version": "5.6", "frameRate": 10, "textureAtlas": [{"imagePath": "page.png", "width": 100,
    "height": 50, "SubTexture": [{"name": "a", "x": 10, "y": 5, "width": 20, "height": 10},
    {"name": "b", "width": 4, "height": 4}]}], "armature": [)" +
         armatures + "]}";
}

/// One armature, from the members after its name.
inline Asset asset_of(const std::string& members, Defects defects = {}) {
  return Asset::parse({"test.json", file_of(R"({"name": "rig", )" + members + "}")}, {}, defects);
}

inline Asset fixture_asset(const std::string& name, Defects defects = {}) {
  const auto folder = testing::fixture("dragonbones/" + name);
  std::vector<std::filesystem::path> atlases{folder / (name + "_tex.json")};
  if (!exists(atlases.front())) atlases.clear();
  return Asset::load(folder / (name + "_ske.json"), atlases, defects);
}

/// The bone "b" slides along x: from 0 to 100 in "out", and at 40 in "parked". Each lasts a second.
inline Asset slider(Defects defects = {}) {
  return asset_of(R"("bone": [{"name": "b"}], "animation": [
    {"name": "out", "duration": 10, "frame": [{"duration": 5}, {"duration": 5, "sound": "click",
       "events": [{"name": "half", "bone": "b", "ints": [7], "floats": [0.5], "strings": ["s"]}]}],
     "bone": [{"name": "b", "translateFrame": [{"duration": 10, "tweenEasing": 0}, {"duration": 0, "x": 100}]}]},
    {"name": "parked", "duration": 10, "playTimes": 0, "bone": [{"name": "b", "translateFrame": [{"x": 40}]}]}])",
                  defects);
}

inline std::vector<double> list_of(std::span<const double> numbers) {
  return {numbers.begin(), numbers.end()};
}

inline auto near(double value) {
  return Approx(value).margin(1e-4);
}

}  // namespace rigproof::dragonbones::tests
