#include "play/stages.h"

// What a steady frame touches. Leaving something out costs only time.
namespace rigproof::dragonbones::play {
namespace {

void list_head(const Node& node, Prefetcher& prefetcher) {
  prefetcher.add(&node.skeleton, &node + 1);
}

void list_arrays(const Node& node, Prefetcher& prefetcher) {
  if (node.paint) prefetcher.add(node.paint.get(), node.paint.get() + 1);
  if (const Run* run = node.latest) {
    prefetcher.add(run->cursors.transforms);
    if (run->cursors.others) prefetcher.add(&*run->cursors.others, &*run->cursors.others + 1);
  }
  prefetcher.add(node.bones.data(), node.iks.data() + node.iks.size());
}

}  // namespace

void list_memory(const World& world, const Node& node, int depth, Prefetcher& prefetcher) {
  if (depth == 0) {
    prefetcher.add(&world.defects, &world + 1);
    list_head(node, prefetcher);
  } else if (depth == 1) {
    const Node& root = *world.root;
    prefetcher.add(world.guests);
    prefetcher.add(root.active);
    if (root.latest != nullptr && root.latest != &root.first_run)
      prefetcher.add(root.latest, root.latest + 1);
  } else if (depth == 2) {
    for (const Node* guest : world.guests) {
      if (guest != nullptr) list_head(*guest, prefetcher);
    }
  } else {
    world.for_each_on_show([&](const Node& shown) {
      if (&shown != world.root.get()) prefetcher.add(shown.active);
      list_arrays(shown, prefetcher);
    });
    prefetcher.add(world.drawing.hostings);
    prefetcher.add(world.drawing.pieces);
    prefetcher.add(world.drawing.vertices);
  }
}

}  // namespace rigproof::dragonbones::play
