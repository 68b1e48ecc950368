#include "counting_new.h"
#include "handles.h"

namespace rigproof::c_tests {
namespace {

template <class Item>
rigproof_status ask(rigproof_status (*get)(rigproof_instance*, const Item* const**, size_t*),
                    rigproof_instance* rig) {
  const Item* const* items = nullptr;
  size_t count = 0;
  return get(rig, &items, &count);
}

}  // namespace

static bool cannot_count() {
#ifdef _WIN32
  return testing::skipped_unless(false, "a DLL does not use the program's operator new");
#else
  return false;
#endif
}

TEST_CASE("a steady frame allocates nothing, with a listener and every list") {
  if (cannot_count()) return;
  const std::string file = GENERATE(as<std::string>(), hero, robot, "dragonbones/nested/nested_ske.json",
                                    "spriter/variables/variables.scml", "spriter/boxes/boxes.scml",
                                    "openbone/clipping/clipping.obone", "openbone/events/events.obone",
                                    "openbone/text/text.obone");
  INFO(file);
  const AssetHandle asset = load(file);
  const std::size_t at_start = testing::allocations;
  const InstanceHandle handle = instantiate(asset);
  REQUIRE(testing::allocations > at_start);  // So the library's allocations are counted.
  rigproof_instance* rig = handle.get();
  Hearer hearer = [](const rigproof_event&) {};
  listen(handle, hearer);
  ok(rigproof_play(rig, info_of(asset).rigs[0]->animations[0]->name, 0));

  rigproof_status statuses = RIGPROOF_OK;
  const auto allocations_in_300_frames = [&] {
    const std::size_t before = testing::allocations;
    for (int frame = 0; frame < 300; ++frame) {
      const rigproof_playback* playback = nullptr;
      const rigproof_hit* hit = nullptr;
      const rigproof_batch_list* batches = nullptr;
      statuses |= rigproof_advance(rig, 1.0 / 60);
      statuses |= rigproof_get_batches(rig, &batches) | ask(rigproof_get_textures, rig);
      statuses |= ask(rigproof_get_draw_list, rig) | ask(rigproof_get_bones, rig) |
                  ask(rigproof_get_points, rig) | ask(rigproof_get_boxes, rig) |
                  ask(rigproof_get_variables, rig) | ask(rigproof_get_tags, rig) |
                  ask(rigproof_get_states, rig);
      statuses |= rigproof_get_playback(rig, nullptr, &playback) | rigproof_hit_point(rig, 0, 0, &hit);
    }
    return testing::allocations - before;
  };
  allocations_in_300_frames();
  const std::size_t when_steady = allocations_in_300_frames();
  CHECK(when_steady == 0);
  CHECK(statuses == RIGPROOF_OK);
}

TEST_CASE("aiming in a borrowed outfit allocates nothing") {
  if (cannot_count()) return;
  const InstanceHandle handle = instantiate(load("dragonbones/scene/ranger_ske.json"));
  rigproof_instance* rig = handle.get();
  ok(rigproof_replace_skin(rig, load("dragonbones/scene/armoury_ske.json").get(), "knight", nullptr, nullptr,
                           0, 0));
  ok(rigproof_play(rig, "idle", 0));
  rigproof_offset offset = RIGPROOF_NO_OFFSET;
  rigproof_status statuses = RIGPROOF_OK;
  const auto aim = [&] {
    const rigproof_batch_list* batches = nullptr;
    offset.rotation += 0.1;
    statuses |= rigproof_set_offset(rig, "arm", &offset);
    statuses |= rigproof_advance(rig, 1.0 / 60);
    statuses |= rigproof_get_batches(rig, &batches);
  };
  for (int frame = 0; frame < 3; ++frame) aim();
  CHECK(testing::allocations_in(aim) == 0);
  CHECK(statuses == RIGPROOF_OK);
}

}  // namespace rigproof::c_tests
