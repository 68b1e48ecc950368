#include <cmath>
#include <optional>

#include "rigs.h"

namespace rigproof::spriter::rigs {

TEST_CASE("a new instance can be drawn, and its first step fires the keys at time 0") {
  Instance rig(asset("events"));
  CHECK(order(rig) == "hand");
  CHECK(rig.events().empty());
  CHECK(heard(rig, 0) == "event:step");
  CHECK(heard(rig, 0).empty());
  CHECK(heard(rig, 70) == "event:blink event:blink");
  CHECK(heard(rig, 130) == "event:step");
  CHECK(rig.time() == 0.2);
  CHECK(heard(rig, 1) == "loop event:step");
}

TEST_CASE("an animation finishes once") {
  Instance rig = at("finish", 190);
  CHECK(heard(rig, 20, 30) == "event:landed finish");
  CHECK(rig.finished());
  CHECK(bone(rig, "arm").x == 100);
  rig.seek(0.1);
  CHECK(heard(rig, 20, 30) == "event:landed finish");
}

TEST_CASE("times outweighs the file") {
  Instance rig = at("finish", 0);
  rig.play("slide", 2);
  CHECK(heard(rig, 30, 30) == "loop event:landed event:landed finish");
  rig.play("slide", 0);
  CHECK(heard(rig, 410) == "loop loop event:landed event:landed");
  rig = at("loop-tween", 0);
  rig.play("swing", 1);
  CHECK(heard(rig, 30, 30) == "finish");
}

TEST_CASE("no key is lost to a loop or a long step") {
  Instance rig = at("playback", 0);
  CHECK(heard(rig, 450) == "loop loop event:step event:step event:step event:step event:step");
  CHECK(Numbers{bone(rig, "arm").x} == Numbers{50});
  CHECK(at("long-step", 450, "", {.long_step = true}).time() == 0.25);
  rig.advance(1e9);
  CHECK(rig.events().size() < 1000);

  rig = at("lost-keys", 0, "start-only");
  CHECK(heard(rig, 110, 2) == "loop event:begin");
  rig = at("lost-keys", 0, "start-only", {.lost_keys = true});
  CHECK(heard(rig, 110, 2) == "loop");
}

TEST_CASE("speed, pause and seek") {
  const Defects defects = GENERATE(Defects{}, Defects::all());
  Instance rig = at("playback", 0, "", defects);
  rig.set_speed(2);
  CHECK(heard(rig, 15) == "event:step");
  rig.set_paused(true);
  CHECK(heard(rig, 500).empty());
  CHECK(Numbers{bone(rig, "arm").x} == Numbers{30});
  rig.seek(0.19);
  CHECK(heard(rig, 0).empty());
  rig.seek(0.02);
  CHECK(heard(rig, 0, 2) == "event:step");
  rig.seek(0.45);
  rig.advance(0);
  CHECK(Numbers{bone(rig, "arm").x} == Numbers{50});
}

TEST_CASE("backwards") {
  const Defects defects = GENERATE(Defects{}, Defects::all());
  Instance rig = at("reverse", 0, "", defects);
  rig.play("swing", 2);
  rig.seek(0.1);
  rig.set_speed(-1);
  CHECK(heard(rig, 15, 7) == "event:early loop");
  CHECK(Numbers{bone(rig, "arm").x} == Numbers{5});
  CHECK(heard(rig, 15, 30) == "event:late event:early finish");
  CHECK(rig.time() == 0);
}

TEST_CASE("sounds") {
  Instance rig = at("sounds", 50);
  REQUIRE(rig.events().size() == 1);
  const Sound first = rig.events()[0].sound;
  CHECK(first.file == "step.wav");
  CHECK(Numbers{first.volume, first.panning} == Numbers{0.5, -1});

  rig = Instance(Asset::parse({"a", R"({
      "folder": [{"file": [{"type": "sound", "name": "step.wav"}, {"type": "sound", "name": "clank.wav"}]}],
      "entity": [{"character_map": [{"name": "metal", "map": [{"file": 0, "target_folder": 0, "target_file": 1}]}],
                  "animation": [{"length": 200, "mainline": {},
                                 "soundline": [{"name": "step", "key": [{"object": {"file": 0}}]}]}]}]})"}));
  rig.apply_character_map("metal");
  REQUIRE(heard(rig, 100) == "sound:step");
  CHECK(rig.events()[0].sound.file == "clank.wav");
  CHECK(at("silent-sound", 190).events().size() == 1);
  CHECK(at("silent-sound", 190, "", {.silent_sound = true}).events().size() == 2);
}

TEST_CASE("tags") {
  Instance rig(asset("tags"));
  CHECK(heard(rig, 60) == "tag:armed+ tag:airborne+");
  CHECK(heard(rig, 60) == "tag:armed-");
  CHECK(rig.has_tag("airborne"));
  CHECK_FALSE(rig.has_tag("armed"));
  rig.set_speed(-1);
  CHECK(heard(rig, 30) == "tag:armed+");
  CHECK(rig.tags().size() == 2);
}

TEST_CASE("variables are tweened") {
  const auto heat = [](double time, const char* animation, const Defects& defects = {}) {
    return at("variables", time, animation, defects).variable("heat");
  };
  CHECK(heat(100, "swing") == Value(15.0));
  // Round the loop, from 20 at 150 ms to 10 at 250 ms.
  CHECK(heat(175, "swing") == Value(17.5));
  CHECK(heat(25, "swing") == Value(12.5));
  CHECK(heat(25, "slide") == Value(5.0));
  CHECK(heat(175, "slide") == Value(20.0));
  CHECK(heat(100, "swing", {.stepped_variables = true}) == Value(10.0));
  CHECK(heat(25, "swing", {.stepped_variables = true}) == Value(5.0));

  const Instance rig = at("variables", 75);
  // 10 * 0.75 * 0.75, cut to a whole number.
  CHECK(rig.variable("hits") == Value(5.0));
  CHECK(rig.variable("mood") == Value("angry"));
  CHECK(rig.variable("mass") == Value(70.0));
  CHECK_FALSE(rig.variable("absent"));
}

TEST_CASE("objects have variables and tags of their own") {
  const Instance rig = at("object-metadata", 75);
  CHECK(rig.variable("damage", "blade") == Value(25.0));
  CHECK_FALSE(rig.variable("damage"));
  CHECK(rig.has_tag("sharp", "blade"));
  CHECK_FALSE(rig.has_tag("sharp"));
  CHECK_FALSE(at("object-metadata", 160).has_tag("sharp", "blade"));
}

TEST_CASE("a listener may start an animation or destroy the instance, but not advance it") {
  std::optional<Instance> rig(asset("finish"));
  std::function<void()> on_finish = [&] { rig->play("slide"); };
  rig->listeners().add([&](const Event& event) {
    if (event.type == EventType::finish) on_finish();
  });
  rig->advance(1);
  CHECK_FALSE(rig->finished());
  on_finish = [&] { rig->advance(0); };
  CHECK_THAT(testing::error_of([&] { rig->advance(1); }), testing::has("may not advance"));
  rig->play("slide");
  on_finish = [&] { rig.reset(); };
  rig->advance(1);
  CHECK_FALSE(rig);
}

TEST_CASE("a wrong call throws and changes nothing") {
  Instance rig = at("character-map", 50);
  CHECK_THAT(testing::error_of([&] { rig.play("hols"); }), testing::has("did you mean \"hold\""));
  CHECK_THAT(testing::error_of([&] { rig.apply_character_map("x"); }), testing::has("round, tall, bare"));
  CHECK_THAT(testing::error_of([] { Instance(asset("entities"), {"third"}); }),
             testing::has("first, second"));
  CHECK_THROWS_AS(rig.play("hold", -1), Error);
  CHECK_THROWS_AS(rig.fade("hold", NAN), Error);
  CHECK_THROWS_AS(rig.blend("hold", 2), Error);
  CHECK_THROWS_AS(rig.advance(-1), Error);
  CHECK_THROWS_AS(rig.seek(INFINITY), Error);
  CHECK_THROWS_AS(rig.set_speed(NAN), Error);
  CHECK_THROWS_AS(rig.set_placement({{NAN, 0}}), Error);
  CHECK(rig.time() == 0.05);
}

TEST_CASE("an entity may have no animation, and an animation no keys or length") {
  Instance none(Asset::parse({"a", R"({"entity": [{}]})"}));
  none.seek(1);
  CHECK(heard(none, 10).empty());
  CHECK(none.animation().empty());
  const Asset empty = Asset::parse({"a", R"({"entity": [{"animation": [{"length": 0, "mainline": {}}]}]})"});
  Instance rig(empty, {.defects = GENERATE(Defects{}, Defects::all())});
  rig.blend("", 0.5);
  CHECK(heard(rig, 10, 2) == "loop loop");
  CHECK(rig.draw_list().empty());
}

}  // namespace rigproof::spriter::rigs
