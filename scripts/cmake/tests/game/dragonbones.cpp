// Prints every bit of every vertex. Usage: dragonbones_game SKELETON ATLAS STEP
#include <cstdio>
#include <cstdlib>

#include "rigproof/dragonbones/rig.h"

int main(int, char** argv) {
  const auto asset = rigproof::dragonbones::Asset::load(argv[1], {argv[2]});
  rigproof::dragonbones::Rig rig(asset);
  for (const auto& animation : asset.animations(rig.name())) {
    rig.fade_in(animation.name);
    for (int frame = 0; frame < 20; ++frame) {
      rig.advance(std::strtod(argv[3], nullptr));
      for (const rigproof::DrawItem& item : rig.draw_list()) {
        for (const double coordinate : item.vertices) std::printf("%a\n", coordinate);
      }
    }
  }
}
