// Offsets and the hierarchy: one rig, written in each format, under the same assertions.
#include <algorithm>
#include <cmath>

#include "rigproof/instance.h"
#include "rigproof/openbone/instance.h"
#include "rigproof/spriter/instance.h"
#include "testing.h"

namespace rigproof {
namespace {

// `body` stands at x = 10 and points along y. `arm` is 20 along it, and `hand` 5 along the arm.
const Source arm_rig[] = {
    {"dragonbones", R"({"version": "5.5", "armature": [{"name": "rig", "bone": [
      {"name": "body", "transform": {"x": 10, "skX": 90, "skY": 90}},
      {"name": "arm", "parent": "body", "transform": {"x": 20}},
      {"name": "hand", "parent": "arm", "transform": {"x": 5}}], "animation": [{"name": "still", "duration": 24}]}]})"},
    {"spriter", R"(<spriter_data><entity id="0" name="rig"><animation id="0" name="still" length="1000">
      <mainline><key id="0"><bone_ref id="0" timeline="0" key="0"/><bone_ref id="1" parent="0" timeline="1" key="0"/>
      <bone_ref id="2" parent="1" timeline="2" key="0"/></key></mainline>
      <timeline id="0" name="body" object_type="bone"><key id="0"><bone x="10" angle="270"/></key></timeline>
      <timeline id="1" name="arm" object_type="bone"><key id="0"><bone x="20"/></key></timeline>
      <timeline id="2" name="hand" object_type="bone"><key id="0"><bone x="5"/></key></timeline>
      </animation></entity></spriter_data>)"},
    {"openbone", R"({"format": "openbone", "version": 1, "skeleton": {"bones": [
      {"id": "body", "name": "body", "x": 10, "rotation": 90}, {"id": "arm", "name": "arm", "parent": "body", "x": 20},
      {"id": "hand", "name": "hand", "parent": "arm", "x": 5}]},
      "animations": [{"id": "still", "name": "still", "duration": 1, "timelines": []}]})"}};

}  // namespace

TEST_CASE("an offset means the same in every format") {
  const Source& file = arm_rig[GENERATE(0, 1, 2)];
  INFO(file.name);
  Instance rig(Asset::parse(file));
  const auto hand_is_at = [&](double x, double y) {
    rig.advance(0);
    const Matrix hand = rig.bone("hand");
    UNSCOPED_INFO(hand.x << ", " << hand.y);
    return std::hypot(hand.x - x, hand.y - y) < 1e-4;
  };
  BoneOffset offset{.position = {3, 1}, .rotation = pi / 2, .scale = {2, 1}};
  CHECK(hand_is_at(10, 25));

  SECTION("additive, whatever plays, until it is undone") {
    rig.set_offset("arm", offset);
    CHECK(hand_is_at(-1, 23));
    rig.play("still");
    CHECK(hand_is_at(-1, 23));
    CHECK(rig.offset("arm") == offset);
    rig.set_offset("arm", {});
    CHECK(hand_is_at(10, 25));
  }
  SECTION("override, which the placement still moves") {
    offset.mode = OffsetMode::override;
    rig.set_offset("arm", offset);
    CHECK(hand_is_at(3, 11));
    rig.set_placement({.position = {100, 0}});
    CHECK(hand_is_at(103, 11));
  }
  SECTION("none") {
    offset.mode = OffsetMode::none;
    rig.set_offset("arm", offset);
    CHECK(hand_is_at(10, 25));
  }
  SECTION("a bad call changes nothing") {
    CHECK_THAT(testing::error_of([&] { rig.set_offset("arn", offset); }), testing::has("arn"));
    offset.scale.y = std::nan("");
    CHECK_THROWS_AS(rig.set_offset("arm", offset), Error);
    CHECK(hand_is_at(10, 25));
  }
  SECTION("the hierarchy") {
    CHECK(rig.bone_names() == std::vector<std::string_view>{"body", "arm", "hand"});
    CHECK(rig.parent("hand") == "arm");
    CHECK_FALSE(rig.parent("body"));
    CHECK_THROWS_AS(rig.parent("foot"), Error);
  }
}

TEST_CASE("one slot's box is hit") {
  const std::string file = GENERATE(as<std::string>(), "dragonbones/bounding-box/bounding-box_ske.json",
                                    "spriter/boxes/boxes.scml");
  Instance rig(Asset::load(testing::fixture(file)));
  rig.advance(0);
  const Box box = rig.boxes()[0];
  const std::vector<std::string_view> slots = rig.slot_names();
  CHECK(std::ranges::count(slots, box.name) == 1);
  CHECK(
      rig.hits(box.name, {(box.vertices[0] + box.vertices[4]) / 2, (box.vertices[1] + box.vertices[5]) / 2}));
  CHECK_FALSE(rig.hits(box.name, {1e6, 0}));
  CHECK_THROWS_AS(rig.hits("no such", {}), Error);
}

TEST_CASE("a listener may destroy the instance during a call on the format's own class") {
  const bool is_spriter = GENERATE(true, false);
  std::optional<Instance> rig(Asset::load(
      testing::fixture(is_spriter ? "spriter/events/events.scml" : "openbone/events/events.obone")));
  int heard = 0;
  rig->play(rig->rig().animations[0].name, 0);
  rig->listen([&](const Event&) {
    ++heard;
    rig.reset();
  });
  is_spriter ? rig->as<spriter::Instance>()->advance(5) : rig->as<openbone::Instance>()->advance(5);
  CHECK(heard == 1);
}

}  // namespace rigproof
