#include "play/stages.h"
#include "rigs.h"

// Each expected value is worked out from the format's rules. The recordings prove parity with the reference.
namespace rigproof::dragonbones::tests {
namespace {

double x_after(const std::string& key, double seconds, Defects defects = {}) {
  Rig rig(
      asset_of(R"("bone": [{"name": "b"}], "animation": [{"name": "n", "duration": 10, "bone": [{"name": "b",
    "translateFrame": [{"duration": 10, )" +
                   key + R"(}, {"duration": 0, "x": 100}]}]}])",
               defects));
  rig.play("n");
  rig.advance(seconds);
  return rig.bone("b").x;
}

Rig one_slot(const std::string& displays, const std::string& more = R"("animation": [])",
             Defects defects = {}) {
  return Rig(
      asset_of(R"("bone": [{"name": "b", "transform": {"x": 100}}, {"name": "c", "transform": {"y": 50}}],
    "slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [)" +
                   displays + "]}]}], " + more,
               defects));
}

}  // namespace

TEST_CASE("clock: a playhead loops, ends and counts back") {
  const model::Animation animation{.frames = 20, .duration = 2};
  play::Run run{.animation = &animation, .times = 3, .held_by_fade = false};
  const auto at = [&](double clock) {
    run.clock = clock;
    play::Playhead head;
    play::place_playhead(head, run, {});
    return head;
  };
  CHECK(at(4.5).passes == 2);
  CHECK(at(4.5).time == 0.5);
  CHECK(at(4.5).phase == play::Phase::running);
  CHECK(at(-0.5).time == 1.5);
  CHECK(at(7).phase == play::Phase::done);
  CHECK(at(7).time == near(2));
}

TEST_CASE("sample: each easing shapes the tween") {
  CHECK(x_after(R"("tweenEasing": null)", 0.25) == 0);
  CHECK(x_after(R"("tweenEasing": 0)", 0.25) == near(25));
  CHECK(x_after(R"("tweenEasing": -1)", 0.25) == near(6.25));
  CHECK(x_after(R"("tweenEasing": 0.5)", 0.25) == near((25 + 43.75) / 2));
  CHECK(x_after(R"("tweenEasing": 2)", 0.25) == near(50 - 50 * std::sqrt(0.5)));
  // With its handles at even thirds of x, this curve is y = x * x * x.
  CHECK(x_after(R"("curve": [0.33333, 0, 0.66667, 0])", 0.5) == Approx(12.5).margin(0.02));
}

TEST_CASE("sample: a curve passes through the joint of its segments, however it is written") {
  const std::string inner = "0.1, 0.1, 0.4, 0.8, 0.5, 0.8, 0.6, 0.8, 0.9, 0.9";
  CHECK(x_after("\"curve\": [" + inner + "]", 0.5) == Approx(80).margin(0.02));
  CHECK(x_after("\"curve\": [0, 0, " + inner + ", 1, 1]", 0.5) == Approx(80).margin(0.02));
  CHECK(x_after("\"curve\": [" + inner + "]", 0.5, {Defect::curve_segments}) != Approx(80).margin(1));
}

TEST_CASE("sample: a skew takes the short way between keys") {
  const auto half_way = [](const std::string& track, Defects defects = {}) {
    Rig rig(
        asset_of(R"("bone": [{"name": "b"}], "animation": [{"name": "n", "duration": 10, "playTimes": 0, )" +
                     track + "}]",
                 defects));
    rig.play("n");
    rig.advance(0.5);
    return rig.bone("b");
  };
  const auto keys = [](const std::string& from, const std::string& to) {
    return R"([{"duration": 10, "tweenEasing": 0, )" + from + R"(}, {"duration": 0, )" + to + "}]";
  };
  const auto bone = [](const std::string& list, const std::string& frames) {
    return R"("bone": [{"name": "b", ")" + list + "\": " + frames + "}]";
  };
  // Each is mirrored at both keys, or nearly, and so half way too.
  for (const std::string& track :
       {bone("frame",
             keys(R"("transform": {"skX": 170, "skY": -10})", R"("transform": {"skX": 190, "skY": 10})")),
        bone("frame", keys(R"("transform": {"skew": 175})", R"("transform": {"skew": 185})")),
        bone("rotateFrame", keys(R"("skew": -180)", R"("skew": 180)")),
        R"("timeline": [{"name": "b", "type": 12, "frame": )" + keys(R"("y": 170)", R"("y": -170)") + "}]",
        // From the last key back to the first.
        bone("frame", R"([{"duration": 4, "transform": {"skew": 130}},
                          {"duration": 6, "tweenEasing": 0, "transform": {"skew": -170}}])")}) {
    CAPTURE(track);
    CHECK(half_way(track).d == near(-1));
    CHECK(half_way(track).c == near(0));
    CHECK(half_way(track, {Defect::skew_long_way}).d > -0.9);
  }
  // Up to half a turn there is no shorter way.
  for (const char* to : {R"("skew": 180)", R"("skew": -180)", R"("skew": 100, "rotate": 170)"}) {
    const std::string track = bone("rotateFrame", keys(R"("skew": 0)", to));
    CHECK(half_way(track) == half_way(track, {Defect::skew_long_way}));
  }
}

TEST_CASE("blend: fades, weights and layers share a bone") {
  Rig rig(slider());
  const Playback out = rig.play("out");
  rig.advance(0.8);
  out.stop();
  SECTION("a fade") {
    rig.fade_in("parked", {.duration = 1});
    rig.advance(0.25);
    CHECK(rig.bone("b").x == near(80 * 0.75 + 40 * 0.25));
  }
  SECTION("a higher layer goes first") {
    rig.fade_in("parked", {.duration = 0, .layer = 1, .weight = 0.75});
    rig.advance(0.1);
    CHECK(rig.bone("b").x == near(40 * 0.75 + 80 * 0.25));
  }
  SECTION("an additive one takes nothing") {
    rig.fade_in("parked", {.duration = 0, .layer = 1, .additive = true});
    rig.advance(0.1);
    CHECK(rig.bone("b").x == near(120));
  }
}

TEST_CASE("bones: a child follows its parent as far as it inherits") {
  Rig rig(asset_of(R"("bone": [{"name": "all", "parent": "p", "transform": {"x": 10}},
    {"name": "p", "transform": {"x": 1, "rotate": 90, "scX": 2, "scY": 2}},
    {"name": "upright", "parent": "p", "inheritRotation": false}, {"name": "small", "parent": "p", "inheritScale": false}])"));
  CHECK(rig.bone("all").y == near(20));
  CHECK(rig.bone("all").b == near(2));
  CHECK(rig.bone("upright").a == near(2));
  CHECK(rig.bone("small").b == near(1));
  rig.set_flip(true, false);
  rig.advance(0.1);
  CHECK(rig.bone("all").x == near(-1));
  CHECK(rig.bone("all").determinant() == near(-4));
}

TEST_CASE("ik: a chain of 3 and 4 reaches a target 5 away, on the side that it is told") {
  const bool positive = GENERATE(true, false);
  const Rig rig(asset_of(std::string(R"("bone": [{"name": "a"}, {"name": "b", "parent": "a", "length": 4,
    "transform": {"x": 3}}, {"name": "t", "transform": {"x": 5}}],
    "ik": [{"bone": "b", "target": "t", "chain": 1, "bendPositive": )") +
                         (positive ? "true}]" : "false}]")));
  CHECK(rig.bone("b").y == near(positive ? -2.4 : 2.4));
  CHECK(rig.bone("b").apply({4, 0}).x == near(5));
  CHECK(rig.bone("b").apply({4, 0}).y == near(0));
}

TEST_CASE("path: a bone stands along it, and no further than its end") {
  const double position = GENERATE(0.5, 1.5);
  Rig rig =
      one_slot(R"({"type": "path", "name": "s", "constantSpeed": true, "lengths": [],
    "vertices": [0, -10, 0, 0, 0, 10, 0, 20, 0, 30, 0, 40]})",
               R"("path": [{"target": "s", "bones": ["c"], "position": )" + std::to_string(position) + "}]");
  rig.advance(0.1);
  CHECK(rig.bone("c").x == near(100));
  CHECK(rig.bone("c").y == near(position < 1 ? 15 : 30));
}

TEST_CASE("surface: a grid of half the size halves positions, inside it and beyond") {
  const Rig rig(asset_of(R"("bone": [{"name": "grid", "type": "surface", "segmentX": 1, "segmentY": 1,
    "vertices": [-100, -100, 100, -100, -100, 100, 100, 100]},
    {"name": "in", "parent": "grid", "transform": {"x": 80, "y": 120}},
    {"name": "ring", "parent": "grid", "transform": {"x": -600}}])"));
  CHECK(rig.bone("in").x == near(40));
  CHECK(rig.bone("in").y == near(60));
  CHECK(rig.bone("ring").x == near(-300));
}

TEST_CASE("draw: an image is a quad around its pivot") {
  Rig rig = one_slot(R"({"name": "a"}, null)");
  REQUIRE(rig.draw_list().size() == 1);
  const DrawItem item = rig.draw_list().front();
  CHECK(item.name == "s");
  CHECK(item.texture == "page.png");
  CHECK(list_of(item.vertices) == std::vector<double>{90, -5, 110, -5, 110, 5, 90, 5});
  CHECK(list_of(item.uvs) == std::vector<double>{0.1, 0.1, 0.3, 0.1, 0.3, 0.3, 0.1, 0.3});
  rig.set_display("s", 1);
  CHECK(rig.draw_list().empty());
}

TEST_CASE("draw: a skinned vertex follows its bones by their shares, and so does a mesh linked to it") {
  Rig rig = one_slot(
      R"({"type": "mesh", "name": "a", "vertices": [1, 2], "uvs": [0, 0], "slotPose": [1, 0, 0, 1, 0, 0],
    "bonePose": [0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0], "weights": [2, 0, 0.25, 1, 0.75]},
    {"type": "mesh", "name": "b", "share": "a"})");
  rig.set_display("s", GENERATE(0, 1));
  CHECK(list_of(rig.draw_list().front().vertices) == std::vector<double>{26, 39.5});
}

TEST_CASE("draw: meshes of one name deform apart, unless that defect is asked for") {
  const auto reach = [](Defects defects) {
    const Asset asset = fixture_asset("shared-deform", defects);
    Rig rig(asset);
    rig.play(asset.animations(rig.name()).front().name, 0);
    for (int frame = 0; frame < 500; ++frame) rig.advance(1.0 / 64);
    double most = 0;
    for (const DrawItem& item : rig.draw_list()) {
      for (const double value : item.vertices) most = std::max(most, std::abs(value));
    }
    return most;
  };
  CHECK(reach({}) < 100);
  CHECK(reach({Defect::shared_deform}) > 500);
}

TEST_CASE("hit: points and segments meet each shape") {
  const std::string shape = GENERATE("rectangle", "ellipse", "polygon");
  Rig rig =
      one_slot(R"({"type": "boundingBox", "width": 20, "height": 10, "vertices": [-10, 0, 0, -5, 10, 0, 0, 5],
    "subType": ")" +
               shape + "\"}");
  CHECK(rig.hit({104, 1}) == "s");
  CHECK(rig.hit({107, 3}).has_value() == (shape != "polygon"));
  CHECK(rig.hit({109, 4.5}).has_value() == (shape == "rectangle"));
  CHECK_FALSE(rig.hit({111, 0}));

  const double half_width = shape == "rectangle" ? 10 : shape == "ellipse" ? 8 : 4;
  const SegmentHit hit = rig.hit({0, 3}, {200, 3}).value();
  CHECK(hit.slot == "s");
  CHECK(hit.first.x == near(100 - half_width));
  CHECK(hit.last.x == near(100 + half_width));
  CHECK(hit.first_normal.x < 0);
  CHECK(hit.last_normal.x > 0);
  CHECK(rig.hit({100, 3}, {200, 3}).value().first.x == near(100 + half_width));
  CHECK_FALSE(rig.hit({99, 0}, {101, 1}));
  CHECK_FALSE(rig.hit({0, 6}, {200, 6}));
  CHECK(rig.boxes().size() == 1);

  rig.set_flip(true, false);
  rig.advance(0.1);
  CHECK(rig.hit({-104, 1}) == "s");
}

}  // namespace rigproof::dragonbones::tests
