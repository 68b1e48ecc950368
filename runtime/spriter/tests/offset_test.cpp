#include "rigproof/playing.h"
#include "rigs.h"

namespace rigproof::spriter::rigs {

// The body stands at 10, -20 and points up. The arm is 30 along it, and the hand 40 along the arm.

TEST_CASE("an offset acts in the parent's space, and children follow") {
  Instance rig = at("bone-offset", 0);
  rig.set_offset("arm", {.position = {5, 2}, .rotation = pi / 2, .scale = {2, 1}});
  rig.advance(0);
  CHECK(Numbers(rig.bone("arm")) == Numbers{2, 0, 0, 1, 12, -55});
  CHECK(top_left(rig, "gun") == Numbers{92, -55});
}

TEST_CASE("under a mirror an offset turns the other way") {
  Instance rig = at("bone-offset", 0);
  rig.set_offset("body", {.scale = {1, -1}});
  rig.set_offset("arm", {.rotation = pi / 2});
  rig.advance(0);
  CHECK(top_left(rig, "gun") == Numbers{-30, -50});
}

TEST_CASE("an offset outlasts a change of animation, and shows after the end") {
  Instance rig = at("bone-offset", 0);
  rig.set_offset("arm", {.position = {5, 0}});
  rig.play("raise");
  rig.advance(1);
  REQUIRE(rig.finished());
  CHECK(rig.bone("arm").y == -55);
  rig.set_offset("arm", {});
  rig.advance(0);
  CHECK(rig.bone("arm").y == -50);
}

TEST_CASE("an offset for what is no bone, or with a skew, changes nothing") {
  Instance rig = at("bone-offset", 0);
  CHECK_THAT(testing::error_of([&] { rig.set_offset("gun", {}); }), testing::has("body, arm, hand"));
  CHECK_THROWS_AS(rig.set_offset("arm", {.position = {1, 1}, .skew = 0.1}), Unsupported);
  CHECK(rig.offset("arm") == BoneOffset{});
}

}  // namespace rigproof::spriter::rigs
