/* A game's use of the C API: plays a second of an asset in any format. Usage: game ANIMATION FILE [ATLAS...]
 */
#include <rigproof/rigproof.h>
#include <stdio.h>
#include <stdlib.h>

static void must(rigproof_status status) {
  if (status == RIGPROOF_OK) return;
  fprintf(stderr, "%s\n", rigproof_last_error());
  exit(1);
}

static void hear(const rigproof_event* event, void* context) {
  (void)context;
  if (event->type == RIGPROOF_EVENT_SOUND) printf("sound %s\n", event->name);
}

int main(int argc, char** argv) {
  if (argc < 3) {
    fputs("usage: game ANIMATION FILE [ATLAS...]\n", stderr);
    return 2;
  }
  const char* const* atlases = argc > 3 ? (const char* const*)argv + 3 : NULL;
  rigproof_asset* asset;
  rigproof_instance* hero;
  must(rigproof_asset_load(argv[2], atlases, (size_t)argc - 3, NULL, &asset));
  must(rigproof_instance_create(asset, NULL, &hero));
  rigproof_asset_free(asset); /* The instance keeps what it needs. */

  must(rigproof_set_listener(hero, hear, NULL));
  must(rigproof_play(hero, argv[1], 0));
  for (int frame = 0; frame < 60; ++frame) must(rigproof_advance(hero, 1.0 / 60));

  /* Each item is textured triangles, back to front. */
  const rigproof_draw_item* const* items;
  size_t count;
  must(rigproof_get_draw_list(hero, &items, &count));
  printf("drew %zu items from %s\n", count, count > 0 ? items[0]->texture : "nothing");
  rigproof_instance_free(hero);
  return 0;
}
