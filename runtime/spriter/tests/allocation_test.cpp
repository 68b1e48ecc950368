#include "counting_new.h"
#include "rigs.h"

namespace rigproof::spriter::rigs {

TEST_CASE("a steady frame allocates nothing") {
  const std::size_t at_start = testing::allocations;
  Instance rig(asset(GENERATE("robot", "sub-entity", "variables", "tags", "object-metadata", "boxes")));
  rig.listeners().add([](const Event&) {});
  rig.blend(rig.animation(), 0.25);
  for (int frame = 0; frame < 200; ++frame) rig.advance(1.0 / 60);
  const std::size_t when_steady = testing::allocations;
  for (int frame = 0; frame < 200; ++frame) rig.advance(1.0 / 60);
  const std::size_t at_end = testing::allocations;
  CHECK(when_steady > at_start);
  CHECK(at_end == when_steady);
}

TEST_CASE("aiming allocates nothing") {
  Instance rig(asset("bone-offset"));
  const auto aim = [&] {
    rig.set_offset("arm", {.rotation = rig.time()});
    rig.advance(1.0 / 60);
  };
  aim();
  CHECK(testing::allocations_in(aim) == 0);
}

}  // namespace rigproof::spriter::rigs
