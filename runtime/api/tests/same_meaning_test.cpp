// One rig, written in each format, under the same assertions.
#include <fmt/core.h>

#include <cmath>
#include <random>
#include <string>

#include "counting_new.h"
#include "rigproof/instance.h"
#include "rigproof/openbone/instance.h"
#include "testing.h"

namespace rigproof {
namespace {

// The bone `hand` rests at x = 10. In one second, `out` takes it from 10 to 110; `far` holds it at 210.
const Source same_rig[] = {{"dragonbones", R"({"version": "5.5", "frameRate": 24, "armature": [{"name": "rig",
      "bone": [{"name": "hand", "transform": {"x": 10}}], "animation": [
      {"name": "out", "duration": 24, "playTimes": 0, "bone": [{"name": "hand", "translateFrame":
        [{"duration": 24, "tweenEasing": 0}, {"duration": 0, "x": 100}]}]},
      {"name": "far", "duration": 24, "playTimes": 0, "bone": [{"name": "hand", "translateFrame":
        [{"duration": 24, "x": 200}]}]}]}]})"},
                           {"spriter", R"(<spriter_data scml_version="1.0"><entity id="0" name="rig">
      <animation id="0" name="out" length="1000"><mainline>
        <key id="0"><bone_ref id="0" timeline="0" key="0"/></key>
        <key id="1" time="1000"><bone_ref id="0" timeline="0" key="1"/></key></mainline>
        <timeline id="0" name="hand" object_type="bone">
        <key id="0"><bone x="10"/></key><key id="1" time="1000"><bone x="110"/></key></timeline></animation>
      <animation id="1" name="far" length="1000"><mainline>
        <key id="0"><bone_ref id="0" timeline="0" key="0"/></key></mainline>
        <timeline id="0" name="hand" object_type="bone"><key id="0"><bone x="210"/></key></timeline></animation>
      </entity></spriter_data>)"},
                           {"openbone", R"({"format": "openbone", "version": 1,
      "skeleton": {"bones": [{"id": "hand", "name": "hand", "x": 10}]}, "animations": [
      {"id": "out", "name": "out", "duration": 1, "timelines": [{"target": "bone", "id": "hand", "property": "x",
        "keys": [{"time": 0, "value": 10, "curve": "linear"}, {"time": 1, "value": 110, "curve": "linear"}]}]},
      {"id": "far", "name": "far", "duration": 1, "timelines": [{"target": "bone", "id": "hand", "property": "x",
        "keys": [{"time": 0, "value": 210, "curve": "linear"}]}]}]})"}};

bool is_shared(const Event& event) {
  return event.type == EventType::start || event.type == EventType::loop || event.type == EventType::complete;
}

auto near(double x) {
  return Approx(x).margin(1e-3);
}

}  // namespace

TEST_CASE("a call means the same in every format") {
  const Source& file = same_rig[GENERATE(0, 1, 2)];
  INFO(file.name);
  const Asset asset = Asset::parse(file);
  CHECK(asset.contents().format == file.name);
  Instance rig(asset);
  std::string heard;
  rig.listen([&](const Event& event) {
    if (is_shared(event)) heard.append(name_of(event.type)).append(" ").append(event.animation).append(";");
  });
  const auto x_after = [&](double seconds) {
    heard.clear();
    rig.advance(seconds);
    return rig.bone("hand").x;
  };

  SECTION("nothing plays at first") {
    CHECK(x_after(1.5) == near(10));
    CHECK(heard.empty());
    CHECK_FALSE(rig.playback());
  }
  SECTION("a step of 0 poses, and tells of a start") {
    rig.play("far");
    CHECK(heard.empty());
    CHECK(x_after(0) == near(210));
    CHECK(heard == "start far;");
    rig.play("out");
    rig.seek(0.5);
    CHECK(x_after(0) == near(60));
  }
  SECTION("an animation that starts at speed 0 tells of its start, once") {
    const Instance::Name slowed = GENERATE(Instance::Name(), Instance::Name("out"));
    const double first_step = GENERATE(0.0, 0.25);
    if (!slowed) rig.set_speed(0);
    rig.play("out");
    if (slowed) rig.set_speed(0, slowed);
    CHECK(x_after(first_step) == near(10));
    CHECK(heard == "start out;");
    rig.set_speed(1, slowed);
    CHECK(x_after(0.5) == near(60));
    CHECK(heard.empty());
  }
  SECTION("each pass but the last loops, and the last completes") {
    const int times = GENERATE(1, 3);
    rig.play("out", times);
    x_after(0);
    for (int pass = 1; pass <= times; ++pass) {
      CHECK(x_after(0.25) == near(35));
      CHECK(heard.empty());
      CHECK(rig.playback().value().time == near(0.25));
      x_after(0.75);
      CHECK(heard == (pass < times ? "loop out;" : "complete out;"));
      CHECK(rig.playback().value().finished == (pass == times));
    }
    CHECK(x_after(1.25) == near(110));
    CHECK(heard.empty());
  }
  SECTION("a long step tells of one loop, or of the end alone") {
    rig.play("out", 0);
    CHECK(x_after(3.5) == near(60));
    CHECK(heard == "start out;loop out;");
    rig.play("out", 2);
    CHECK(x_after(3.5) == near(110));
    CHECK(heard == "start out;complete out;");
  }
  SECTION("a pause holds until it is lifted, or something else plays") {
    const auto which = GENERATE(Instance::Name(), Instance::Name("out"));
    rig.play("out");
    x_after(0.25);
    rig.set_paused(true, which);
    CHECK(x_after(2.5) == near(35));
    CHECK(heard.empty());
    rig.set_paused(false, which);
    CHECK(x_after(0.25) == near(60));
    rig.set_paused(true, which);
    rig.play("out");
    CHECK(x_after(0.25) == near(35));
  }
  SECTION("a stop returns to rest in silence") {
    rig.play("far", 1);
    x_after(0.25);
    rig.stop("out");
    CHECK(rig.playback());
    rig.stop();
    CHECK_FALSE(rig.playback());
    for (const double step : {0.0, 2.5}) {
      CHECK(x_after(step) == near(10));
      CHECK(heard.empty());
    }
  }
  SECTION("the rig's speed lasts, and an animation's does not") {
    rig.set_speed(2);
    rig.play("out");
    CHECK(x_after(0.125) == near(35));
    rig.set_speed(2, "out");
    CHECK(x_after(0.125) == near(85));
    rig.play("out");
    CHECK(x_after(0.25) == near(60));
    rig.set_speed(-1);
    CHECK(x_after(0.25) == near(35));
  }
  SECTION("a fade mixes, and a pause holds it") {
    rig.play("far");
    x_after(0.25);
    rig.fade("out", 0.5);
    const double halfway = x_after(0.25);
    // In DragonBones, the new animation waits at its start.
    CHECK(halfway == near(file.name == "dragonbones" ? 110 : 122.5));
    CHECK(heard == "start out;");
    CHECK(rig.playback().value().animation == "out");
    rig.set_paused(true);
    CHECK(x_after(1) == near(halfway));
  }
  SECTION("a fade from nothing starts at once, and a stop ends both sides of a fade") {
    rig.play("out");
    x_after(0.25);
    rig.stop();
    rig.fade("far", 1);
    CHECK(x_after(0.25) == near(210));
    rig.fade("out", 1);
    x_after(0.25);
    rig.stop("out");
    CHECK(x_after(0) == near(10));
  }
  SECTION("a seek counts through the passes, and never loses the completion") {
    rig.play("out", 2);
    x_after(1.25);
    rig.seek(0.5);
    CHECK(x_after(0.75) == near(35));
    CHECK(heard == "loop out;");
    rig.seek(-0.25);
    CHECK(x_after(0) == near(85));
    rig.seek(GENERATE(2.0, 7.5), "out");
    CHECK(x_after(0) == near(110));
    CHECK_FALSE(rig.playback().value().finished);
    CHECK(x_after(0.125) == near(110));
    CHECK(heard == "complete out;");
  }
  SECTION("a placement scales, turns and moves, with a flip inside it") {
    rig.set_placement({{5, 7}, 90, {2, 3}});
    CHECK(x_after(0) == near(5));
    CHECK(rig.bone("hand").y == near(27));
    rig.set_flip(true, false);
    x_after(0);
    CHECK(rig.bones()[0].world.y == near(-13));
  }
  SECTION("bad calls are refused") {
    CHECK_THROWS_WITH(rig.play("nothing"), testing::has("nothing"));
    CHECK_THROWS_WITH(rig.stop("nothing"), testing::has("nothing"));
    CHECK_THROWS_WITH(Instance(asset, "nobody"), testing::has("nobody"));
    CHECK_THROWS_AS(rig.play("out", -1), Error);
    if (file.name != "spriter") CHECK_NOTHROW(rig.set_skin({}));
    CHECK_THROWS_AS(rig.advance(-1), Error);
    CHECK_THROWS_AS(rig.set_speed(std::nan("")), Error);
    CHECK((rig.as<openbone::Instance>() != nullptr) == (file.name == "openbone"));
  }
  SECTION("a listener may start the next animation") {
    rig.listen([&](const Event& event) {
      if (event.type == EventType::complete) rig.play("far");
    });
    rig.play("out", 1);
    x_after(1.5);
    CHECK(heard == "start out;complete out;");
    CHECK(x_after(0.25) == near(210));
    CHECK(heard == "start far;");
  }
  SECTION("a steady frame allocates nothing") {
    rig.play("out");
    std::size_t seen = 0;
    const auto allocations = [&] {
      const std::size_t before = testing::allocations;
      for (int frame = 0; frame < 20; ++frame) {
        x_after(0.25);
        seen += rig.draw_list().size() + rig.bones().size() + rig.boxes().size();
      }
      return testing::allocations - before;
    };
    allocations();
    const std::size_t when_steady = allocations();
    CHECK(when_steady == 0);
    CHECK(seen == 40);
  }
}

TEST_CASE("any sequence of calls gives the same poses, times and events in every format") {
  using Call = std::pair<std::string, std::function<void(Instance&)>>;
  std::vector<Call> calls;
  const auto add = [&](std::string_view verb, Instance::Name name, double number, const auto& call) {
    calls.emplace_back(fmt::format("{} {} {}", verb, name.value_or("-"), number), call);
  };
  for (const char* name : {"out", "far"}) {
    for (const int times : {0, 1, 2}) add("play", name, times, [=](Instance& rig) { rig.play(name, times); });
    add("fade", name, 0, [=](Instance& rig) { rig.fade(name, 0, 1); });
  }
  for (const Instance::Name name : {Instance::Name(), Instance::Name("out")}) {
    add("stop", name, 0, [=](Instance& rig) { rig.stop(name); });
    for (const int on : {0, 1}) add("pause", name, on, [=](Instance& rig) { rig.set_paused(on == 1, name); });
    for (const double factor : {0, 1, 2})
      add("speed", name, factor, [=](Instance& rig) { rig.set_speed(factor, name); });
    for (const double time : {-0.25, 0.5, 1.0, 2.5})
      add("seek", name, time, [=](Instance& rig) { rig.seek(time, name); });
  }
  constexpr std::array steps{0.0, 0.125, 0.5, 1.0, 1.25};

  std::vector<Asset> assets;
  for (const Source& file : same_rig) assets.push_back(Asset::parse(file));
  const auto story = [&](const Asset& asset, unsigned seed) {
    std::minstd_rand dice(seed);
    std::string told;
    Instance rig(asset);
    rig.listen([&](const Event& event) {
      if (is_shared(event)) told += fmt::format("{} {}; ", name_of(event.type), event.animation);
    });
    for (int turn = 0; turn < 24; ++turn) {
      const auto& [words, call] = calls[dice() % calls.size()];
      call(rig);
      told += "\n" + words + "; ";
      if (dice() % 2 == 0) continue;
      const double step = steps.at(dice() % steps.size());
      rig.advance(step);
      const Playback playback = rig.playback().value_or(Playback{});
      told += fmt::format("after {}: x {:.2f}, {} at {:.3f}, finished {}", step, rig.bone("hand").x,
                          playback.animation, playback.time, playback.finished);
    }
    return told;
  };
  for (unsigned seed = 1; seed <= 500; ++seed) {
    const std::string first = story(assets[0], seed);
    REQUIRE(story(assets[1], seed) == first);
    REQUIRE(story(assets[2], seed) == first);
  }
}

TEST_CASE("a DragonBones mesh follows a seek back from the end") {
  const Source skeleton{"ske", R"({"version": "5.5", "frameRate": 24, "armature": [{"name": "rig",
    "bone": [{"name": "b"}], "slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [
      {"name": "i", "type": "mesh", "vertices": [0, 0, 8, 0, 0, 8], "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2]}]}]}],
    "animation": [{"name": "bend", "duration": 24, "ffd": [{"name": "i", "slot": "s", "frame":
      [{"duration": 24, "tweenEasing": 0}, {"duration": 0, "vertices": [100]}]}]}]}]})"};
  const Source atlases[] = {
      {"tex", R"({"imagePath": "t.png", "SubTexture": [{"name": "i", "width": 8, "height": 8}]})"}};
  Instance rig(Asset::parse(skeleton, atlases));
  rig.set_skin({});
  rig.play("bend", 1);
  rig.advance(2);
  CHECK(rig.draw_list()[0].vertices[0] == near(100));
  rig.seek(0.25);
  rig.advance(0);
  CHECK(rig.draw_list()[0].vertices[0] == near(25));
}

TEST_CASE("uvs that are in pixels say so, and a placement moves what is drawn") {
  const Source skeleton{"ske", R"({"version": "5.5", "armature": [{"name": "rig", "bone": [{"name": "b"}],
    "slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [{"name": "i"}]}]}]}]})"};
  const bool sized = GENERATE(false, true);
  const std::string sheet =
      std::string("{") + (sized ? R"("width": 16, "height": 16,)" : "") +
      R"("imagePath": "t.png", "SubTexture": [{"name": "i", "width": 8, "height": 8}]})";
  const Source atlases[] = {{"tex", sheet}};
  Instance rig(Asset::parse(skeleton, atlases));
  rig.set_placement({{100, 0}});
  rig.advance(0);
  REQUIRE(rig.draw_list().size() == 1);
  const DrawItem& item = rig.draw_list()[0];
  CHECK((item.u_in_pixels == !sized && item.v_in_pixels == !sized));
  CHECK(item.uvs[2] == (sized ? 0.5 : 8));
  CHECK((item.vertices[0] == 96 && item.vertices[6] == 96));
}

}  // namespace rigproof
