// A game's use of the runtime: a knight walks, breaks into a run, and comes to rest.
// Usage: game hero_ske.json
#include <cstdio>
#include <exception>
#include <string>

#include "rigproof/instance.h"

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: game FILE\n", stderr);
    return 2;
  }
  const auto asset = rigproof::Asset::load(argv[1]);  // Load once, share among any number of instances.
  rigproof::Instance hero(asset);

  hero.listen([&](const rigproof::Event& event) {
    if (event.type == rigproof::EventType::sound)
      std::printf("sound %s in %s\n", std::string(event.name).c_str(), std::string(event.animation).c_str());
    if (event.type == rigproof::EventType::complete) hero.fade("idle", 0.3);
  });

  hero.play("walk");
  for (int frame = 0; frame < 240; ++frame) {
    if (frame == 60) hero.fade("run", 0.2, 2);
    hero.advance(1.0 / 60);
  }

  // Each item is textured triangles, back to front: hand its vertices, uvs, indices and colour to a renderer.
  const rigproof::DrawList items = hero.draw_list();
  const std::string texture(items.empty() ? "nothing" : items.front().texture);
  const std::string playing(hero.playback().value_or(rigproof::Playback{"nothing"}).animation);
  std::printf("drew %zu items from %s; now playing %s\n", items.size(), texture.c_str(), playing.c_str());
  const rigproof::Matrix hand = hero.bone("hand_r");
  std::printf("the sword hand is at (%.1f, %.1f)\n", hand.x, hand.y);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
