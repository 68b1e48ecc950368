// A game's use of the DragonBones runtime: a knight walks, breaks into a run, and comes to rest.
// Usage: game hero_ske.json hero_tex.json
#include <cstdio>
#include <exception>
#include <string>

#include "rigproof/dragonbones/rig.h"

namespace db = rigproof::dragonbones;

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::fputs("usage: game SKELETON ATLAS\n", stderr);
    return 2;
  }
  const db::Asset asset = db::Asset::load(argv[1], {argv[2]});  // Load once, share among any number of rigs.
  db::Rig hero(asset);

  hero.on_sound([](const db::Event& event) {
    std::printf("sound %s in %s\n", std::string(event.name).c_str(), std::string(event.animation).c_str());
  });
  hero.on_event([&](const db::Event& event) {
    if (event.type == db::EventType::complete) hero.fade_in("idle", {.duration = 0.3});
  });

  hero.play("walk");
  for (int frame = 0; frame < 240; ++frame) {
    if (frame == 60) hero.fade_in("run", {.duration = 0.2, .times = 2});
    hero.advance(1.0 / 60);
  }

  // Each item is textured triangles, back to front: hand its vertices, uvs, indices and colour to a renderer.
  const rigproof::DrawList items = hero.draw_list();
  const std::string texture(items.empty() ? "nothing" : items.front().texture);
  const std::string playing(hero.playback().animation());
  std::printf("drew %zu items from %s; now playing %s\n", items.size(), texture.c_str(), playing.c_str());
  const rigproof::Matrix hand = hero.bone("hand_r");
  std::printf("the sword hand is at (%.1f, %.1f)\n", hand.x, hand.y);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
