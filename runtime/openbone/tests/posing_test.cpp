#include <cmath>

#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

Matrix child_under(std::string_view parent, std::string_view child) {
  return rig(fmt::format(R"("bones": [{{"id": "p", {}}}, {{"id": "c", "parent": "p", {}}}])", parent, child))
      .bone("c");
}

/// Two bones of length 10 along x, and a target.
Instance leg(std::string_view target, std::string_view settings, std::string_view more = R"("sliders": [])") {
  return rig(fmt::format(R"("bones": [{{"id": "hip"}}, {{"id": "up", "parent": "hip", "length": 10}},
    {{"id": "low", "parent": "up", "x": 10, "length": 10}}, {{"id": "t", {}}}],
    "ik": [{{"id": "ik", "bones": ["up", "low"], "target": "t", "mix": 1, {}}}], {})",
                         target, settings, more));
}

/// A bone at (1, 2) that follows a target at (10, 20), turned by 90 and twice as long.
Matrix follower(std::string_view settings) {
  Instance instance =
      rig(fmt::format(R"("bones": [{{"id": "t", "x": 4}}, {{"id": "f", "x": 1, "y": 2}}],
    "transform": [{{"id": "c", "bones": ["f"], "target": "t", {}}}])",
                      settings),
          fmt::format(R"("animations": [{{"id": "m", "timelines": [{}, {}, {}, {}]}}])",
                      ramp("bone", "t", "x", 10, 10), ramp("bone", "t", "y", 20, 20),
                      ramp("bone", "t", "rotation", 90, 90), ramp("bone", "t", "scaleX", 2, 2)));
  instance.play("m");
  instance.advance(0);
  return instance.bone("f");
}

/// Bones of length 10 and 30, on a straight path from (0, 0) up to (0, 90).
Instance on_path(std::string_view settings) {
  return rig(
      fmt::format(R"("bones": [{{"id": "b"}}, {{"id": "one", "length": 10}}, {{"id": "two", "length": 30}}],
    "slots": [{{"id": "s", "bone": "b", "attachment": "a"}}],
    "skins": [{{"id": "d", "attachments": {{"s": {{"a": {{"type": "path", "vertices": [0, -30, 0, 0, 0, 30, 0, 60, 0, 90, 0, 120]}}}}}}}}],
    "path": [{{"id": "c", "bones": ["one", "two"], "target": "s", "mixX": 1, "mixY": 1, {}}}])",
                  settings));
}

}  // namespace

TEST_CASE("each inherit mode keeps its part of a turned, mirrored and scaled parent") {
  constexpr std::string_view parent = R"("rotation": 90, "scaleX": 2, "scaleY": -3, "x": 5)";
  check_near(child_under(parent, R"("x": 1, "y": 1)"), {0, 2, 3, 0, 8, 2});
  check_near(child_under(parent, R"("x": 1, "y": 1, "inherit": "onlyTranslation")"), {1, 0, 0, 1, 8, 2});
  check_near(child_under(parent, R"("x": 1, "y": 1, "inherit": "noRotation")"), {2, 0, 0, 3, 8, 2});
  check_near(child_under(parent, R"("x": 1, "y": 1, "inherit": "noScale")"), {0, 1, 1, 0, 8, 2});
  check_near(child_under(R"("scaleX": 0)", R"("inherit": "noScale", "shearY": -90)"), {0, 0, 0, 0, 0, 0});
}

TEST_CASE("the placement is the parent of every root, whatever its inherit mode") {
  Instance instance = rig(R"("bones": [{"id": "b", "x": 1, "inherit": "onlyTranslation"}])");
  instance.set_placement({10, 20, -2, 3});
  instance.advance(0);
  check_near(instance.bone("b"), {-2, 0, 0, 3, 8, 20});
}

TEST_CASE("two-bone IK bends to the side it is told, also in a mirror") {
  CHECK(leg(R"("x": 10, "y": 10)", R"("bendPositive": true)").bone("low").x == Approx(10));
  check_near(leg(R"("x": 10, "y": 10)", R"("bendPositive": false)").bone("low"), {1, 0, 0, 1, 0, 10});

  Instance mirrored = leg(R"("x": 10, "y": 10)", R"("bendPositive": true)");
  mirrored.set_placement({.scale_x = -1});
  mirrored.advance(0);
  check_near(mirrored.bone("low"), {-1, 0, 0, 1, 0, 10});
}

TEST_CASE("soft IK falls short by the specified curve, scaled by the reference scale") {
  const auto reach = [](const Instance& instance) { return instance.bone("low").apply({10, 0}).x; };
  CHECK(reach(leg(R"("x": 20)", R"("softness": 4)")) == Approx(20 - 4 * std::exp(-1)));
  CHECK(reach(leg(R"("x": 20)", R"("softness": 4)", R"("referenceScale": 50)")) ==
        Approx(20 - 2 * std::exp(-1)));
}

TEST_CASE("stretched IK keeps its width, its proportions or its volume, through a later update") {
  const auto width = [](std::string_view settings) {
    // The transform constraint changes nothing, but rebuilds the chain from its applied pose.
    const Matrix low =
        leg(R"("x": 40)", settings,
            R"("transform": [{"id": "again", "bones": ["hip"], "target": "t", "mixRotate": 1, "local": true}])")
            .bone("low");
    CHECK(low.apply({10, 0}).x == Approx(40));
    return std::hypot(low.c, low.d);
  };
  CHECK(width(R"("stretch": true)") == Approx(1).epsilon(1e-4));
  CHECK(width(R"("stretch": true, "uniform": true, "volume": true)") == Approx(2).epsilon(1e-4));
  CHECK(width(R"("stretch": true, "volume": true)") == Approx(0.5).epsilon(1e-4));
}

TEST_CASE("a transform constraint copies in four ways") {
  const auto copying = [](std::string_view how) {
    return follower(fmt::format(R"("mixRotate": 1, "mixTranslate": 1, "mixScale": 1, "offsetX": 1{})", how));
  };
  check_near(copying(""), {0, 2, -1, 0, 10, 22});
  check_near(copying(R"(, "local": true)"), {0, 2, -1, 0, 11, 20});
  check_near(copying(R"(, "relative": true)"), {0, 2, -1, 0, 8, 22});
  check_near(copying(R"(, "relative": true, "local": true, "offsetScaleY": 2)"), {0, 2, -3, 0, 8, 22});
  check_near(follower(R"("mixShear": 0.5, "offsetShear": 60)"), {1, 0, -0.5, std::sqrt(0.75), 1, 2});
}

TEST_CASE("mappings are clamped one by one, and add up") {
  check_near(
      follower(
          R"("mixTranslate": 0.5, "map": [{"from": "rotation", "to": "x", "scale": 1, "offset": 0, "max": 30},
                        {"from": "y", "to": "x", "scale": -1, "offset": 1, "min": -9}, {"from": "x", "to": "rotation"}])"),
      {1, 0, 0, 1, 11, 2});
  check_near(
      follower(
          R"("mixScale": 1, "relative": true, "local": true, "localSource": false, "map": [{"from": "scaleX", "to": "scaleY", "scale": 3}])"),
      {1, 0, 0, 4, 1, 2});
}

TEST_CASE("path spacing follows its mode") {
  CHECK(on_path(R"("position": 5, "spacingMode": "length", "spacing": 2)").bone("two").y == Approx(17));
  CHECK(on_path(R"("position": 5, "spacingMode": "fixed", "spacing": 2)").bone("two").y == Approx(7));
  CHECK(on_path(R"("positionMode": "percent", "position": 1, "spacingMode": "percent", "spacing": 0.5)")
            .bone("two")
            .y == Approx(135));
  CHECK(on_path(R"("spacingMode": "proportional", "spacing": 1)").bone("two").y == Approx(22.5));
  check_near(on_path(R"("spacingMode": "fixed", "spacing": 20, "mixRotate": 1, "rotateMode": "chainScale")")
                 .bone("one"),
             {0, 2, -1, 0, 0, 0});
  check_near(on_path(R"("position": -4, "mixRotate": 1, "offsetRotation": 90)").bone("one"),
             {-1, 0, 0, -1, 0, -4});
}

TEST_CASE("a path that has moved is measured again") {
  Instance instance = on_path(R"("positionMode": "percent", "position": 1)");
  const double end = instance.bone("one").y;
  instance.set_placement({.scale_y = 2});
  instance.advance(0);
  CHECK(end > 0);
  CHECK(instance.bone("one").y == Approx(2 * end));
}

TEST_CASE("a long path takes a long chain") {
  // Knots every 3 along x, and bones 2 apart. All have one name, of which the first counts.
  std::string bones = R"({"id": "root"})";
  std::string chain;
  std::string knots;
  for (int i = 0; i < 100; ++i) {
    const char* comma = i == 0 ? "" : ",";
    bones += fmt::format(R"(, {{"id": "b{}", "name": "link"}})", i);
    chain += fmt::format(R"({}"b{}")", comma, i);
    knots += fmt::format("{}{}, 0, {}, 0, {}, 0", comma, 3 * i - 1, 3 * i, 3 * i + 1);
  }
  const Instance instance = rig(fmt::format(
      R"("bones": [{}], "slots": [{{"id": "s", "bone": "root", "attachment": "a"}}],
         "skins": [{{"id": "default", "attachments": {{"s": {{"a": {{"type": "path", "vertices": [{}]}}}}}}}}],
         "path": [{{"id": "p", "bones": [{}], "target": "s", "position": 1, "spacingMode": "fixed", "spacing": 2, "mixX": 1}}])",
      bones, knots, chain));
  CHECK(instance.bone("b99").x == Approx(199));
  CHECK(instance.bone("link").x == Approx(1));
}

TEST_CASE("physics takes fixed steps, at most eight a frame, and draws between the last two") {
  Instance instance = rig(
      R"("bones": [{"id": "b"}], "physics": [{"id": "p", "bone": "b", "x": 1, "y": 1, "mass": 1, "gravity": 100, "wind": 200, "mix": 1, "fps": 10}])");
  // With no spring, n steps of 0.1 s fall by 1 + 2 + ... + n.
  instance.advance(0.25);
  check_near(instance.bone("b"), {1, 0, 0, 1, 4, -2});
  instance.reset_physics();
  instance.advance(100);
  CHECK(instance.bone("b").y == Approx(-28));
  instance.reset_physics();
  instance.set_placement({.scale_y = -1});
  instance.advance(0.25);
  CHECK(instance.bone("b").y == Approx(2));
}

TEST_CASE("a slider scrubs an animation over the pose, or adds to it") {
  const auto slid = [](std::string_view settings) {
    Instance instance =
        rig(fmt::format(R"("bones": [{{"id": "knob", "x": 125}}, {{"id": "b", "y": 10}}],
      "sliders": [{{"id": "s", "animation": "rise", "bone": "knob", "property": "x", "from": 0, "to": 100, {}}}])",
                        settings),
            fmt::format(
                R"("animations": [{{"id": "rise", "timelines": [{}]}}, {{"id": "main", "timelines": [{}]}}])",
                ramp("bone", "b", "y", 10, 50), ramp("bone", "b", "y", 100, 100)));
    instance.play("main");
    instance.advance(0);
    return instance.bone("b").y;
  };
  CHECK(slid(R"("mix": 1)") == 50);
  CHECK(slid(R"("mix": 1, "loop": true)") == 20);
  CHECK(slid(R"("mix": 0.5, "timeTo": 0.5)") == 65);
  CHECK(slid(R"("mix": 0.5, "additive": true)") == 120);
}

TEST_CASE("a skin switches its bones, all below them and their constraints") {
  Instance instance =
      rig(R"("bones": [{"id": "hat", "x": 5}, {"id": "plume", "parent": "hat", "x": 1}, {"id": "f"}],
    "transform": [{"id": "c", "bones": ["f"], "target": "plume", "mixTranslate": 1, "offsetY": 1}],
    "skins": [{"id": "default"}, {"id": "hatted", "bones": ["hat"]}])");
  check_near(instance.bone("plume"), {1, 0, 0, 1, 0, 0});
  CHECK(instance.bone("f").y == 0);
  instance.set_skin("hatted");
  instance.advance(0);
  check_near(instance.bone("f"), {1, 0, 0, 1, 6, 1});
  instance.set_skin("");
  instance.advance(0);
  CHECK(instance.bone("plume").x == 6);
  CHECK(instance.bone("f").x == 0);
}

TEST_CASE("a game's offset adds to a bone's pose, or takes its place") {
  Instance instance =
      rig(R"("bones": [{"id": "root", "x": 10}, {"id": "arm", "parent": "root", "x": 2, "scaleX": 2},
                                       {"id": "hand", "parent": "arm", "x": 1}])");
  BoneOffset offset{.position = {1, 5}, .rotation = pi / 2, .scale = {3, 1}};
  const auto hand_with = [&](OffsetMode mode) {
    offset.mode = mode;
    instance.set_offset("arm", offset);
    instance.advance(0);
    instance.advance(0);
    return instance.bone("hand");
  };
  check_near(hand_with(OffsetMode::additive), {0, 6, -1, 0, 13, 11});
  check_near(hand_with(OffsetMode::override), {0, 3, -1, 0, 1, 8});
  check_near(hand_with(OffsetMode::none), {2, 0, 0, 1, 14, 0});
  CHECK_THAT(error_of([&] { instance.set_offset("arm", {.skew = std::nan("")}); }), has("offset"));
  CHECK(instance.offset("arm") == offset);
  CHECK(instance.parent("hand") == "arm");
  CHECK(!instance.parent("root"));
}

}  // namespace rigproof::openbone::test
