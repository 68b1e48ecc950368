#include <limits>

#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

/// `right` takes x from 0 to 100 and holds y at 8; `far` holds x at 200; `turn` holds a rotation of 350.
Instance mover() {
  return rig(R"("bones": [{"id": "b"}], "slots": [{"id": "s", "bone": "b"}])",
             fmt::format(R"("animations": [
    {{"id": "right", "timelines": [{}, {}, {{"target": "slot", "id": "s", "property": "attachment", "keys": [{{"time": 0, "value": "old"}}]}}]}},
    {{"id": "far", "timelines": [{}, {{"target": "slot", "id": "s", "property": "attachment", "keys": [{{"time": 0, "value": "new"}}]}}]}},
    {{"id": "turn", "timelines": [{}]}}])",
                         ramp("bone", "b", "x", 0, 100), ramp("bone", "b", "y", 8, 8),
                         ramp("bone", "b", "x", 200, 200), ramp("bone", "b", "rotation", 350, 350)));
}

Instance noisemaker() {
  return rig(
      "",
      fmt::format(
          R"({}, "events": [{{"id": "e", "int": 7, "string": "own"}}, {{"id": "loud", "audio": "file", "volume": 0.5}}],
    "animations": [{{"id": "cues", "duration": 1, "events": [{{"time": 0.5, "event": "e", "float": 2}}, {{"time": 0, "event": "e"}}]}},
      {{"id": "song", "duration": 1, "events": [{{"time": 0.5, "event": "loud"}}], "audio": [{{"time": 0, "sound": "hum", "volume": 0.5, "rate": 2}}]}}])",
          test_sounds));
}

}  // namespace

TEST_CASE("an animation loops, holds its end, or runs backwards") {
  Instance instance = mover();
  instance.play("right");
  instance.advance(1.25);
  CHECK(instance.bone("b").x == 25);
  instance.play("right", {.loop = false, .speed = 2});
  instance.advance(0.75);
  CHECK(instance.bone("b").x == 100);
  CHECK(instance.track(0).value().complete);
  instance.play("right");
  instance.set_speed(0, -1);
  instance.advance(0.25);
  CHECK(instance.bone("b").x == 75);
  instance.stop(0);
  instance.advance(0);
  CHECK(instance.bone("b").x == 0);
}

TEST_CASE("a cross-fade blends what both key, lets go of the rest, and switches half way") {
  Instance instance = mover();
  instance.play("right");
  instance.play("far", {.fade = 1});
  instance.advance(0.25);
  check_near(instance.bone("b"), {1, 0, 0, 1, 25 + (200 - 25) * 0.25, 6});
  CHECK(instance.slot(0).attachment == "old");
  instance.advance(0.25);
  CHECK(instance.slot(0).attachment == "new");
  instance.advance(0.5);
  check_near(instance.bone("b"), {1, 0, 0, 1, 200, 0});
}

TEST_CASE("a higher track blends over a lower one, and turns the short way") {
  Instance instance = mover();
  instance.play("far", {.track = 3, .weight = 0.25});
  instance.play("right");
  instance.play("turn", {.track = 1});
  instance.set_weight(1, 0.5);
  instance.advance(0.4);
  CHECK(instance.bone("b").x == Approx(80));
  CHECK(instance.bone("b").b == Approx(std::sin(-5 * pi / 180)));
}

TEST_CASE("a queued animation starts after a pass or a delay") {
  Instance instance = mover();
  std::string changes;
  instance.on<TrackChange>([&](const TrackChange& change) {
    changes += fmt::format("{}{} ", change.kind == TrackChange::Kind::start ? '+' : '-', change.animation);
  });
  instance.queue("right", {.loop = false});
  instance.queue("far", {.fade = 0.5});
  instance.queue("turn", {}, 0.75);
  instance.advance(1.5);
  CHECK(changes == "+right -right +far ");
  CHECK(instance.bone("b").x == 100);
  instance.advance(0.25);
  CHECK(instance.bone("b").x == 150);
  instance.advance(0.5);
  CHECK(instance.track(0).value().animation == "turn");

  instance.queue("far");
  instance.play("right");
  instance.advance(5);
  CHECK(instance.track(0).value().animation == "right");
}

TEST_CASE("events fire once for each pass, by key and not by time") {
  Instance instance = noisemaker();
  Log log(instance);
  std::string payload;
  instance.on<Event>([&](const Event& event) {
    payload = fmt::format("{} {:g} {:g} {}", event.animation, event.int_value, event.float_value,
                          event.string_value);
  });
  instance.play("cues");
  instance.advance(0);
  CHECK(log.take().empty());
  instance.advance(0.25);
  CHECK(log.take() == "e@0");
  instance.advance(0.25);
  CHECK(log.take() == "e@0.5");
  CHECK(payload == "cues 7 2 own");
  instance.advance(2);
  CHECK(log.take() == "e@0.5; e@0.5; e@0; e@0");
  instance.seek(0.75);
  instance.advance(0.125);
  CHECK(log.take().empty());
}

TEST_CASE("a looping sound starts once, and ends with the animation that owns it") {
  Instance instance = noisemaker();
  Log log(instance);
  instance.play("song");
  instance.advance(0.75);
  CHECK(log.take() ==
        "play 1 hum on mus x0.25 rate 2 looping by key:song; play 2 wav on fx x0.5 rate 1 by event:loud; "
        "loud@0.5");
  instance.advance(0.5);
  CHECK(log.take().empty());
  instance.play("song", {.loop = false, .fade = 0.5});
  CHECK(log.take() == "stop 1 over 0.5");
  instance.advance(0.25);
  log.take();
  instance.advance(1);
  CHECK_THAT(log.take(), has("stop 3 over 0.25"));
}

TEST_CASE("a game can play, fade, stop and mute") {
  Instance instance = noisemaker();
  Log log(instance);
  const Voice tick = instance.play_sound("tick", 2);
  const Voice hum = instance.play_sound("hum");
  instance.fade_sound(tick, 0.5, 3);
  CHECK(log.take() ==
        "play 1 tick on fx x2 rate 1 by ; play 2 hum on mus x0.5 rate 1 looping by ; fade 1 to 0.5 over 3");
  instance.advance(0.5);
  instance.stop_sound(tick);
  instance.stop_sound(hum);
  instance.set_muted("music", true);
  CHECK(log.take() == "stop 2 over 0.25; mute [mus]");
  CHECK(instance.muted("mus"));
  CHECK_FALSE(instance.muted(""));
}

TEST_CASE("a wrong call throws and changes nothing") {
  Instance instance = mover();
  instance.play("right");
  CHECK_THAT(error_of([&] { instance.play("rihgt"); }), has("right"));
  CHECK_THAT(error_of([&] { instance.play("far", {.track = max_tracks}); }),
             has("a track must be from 0 to 255"));
  CHECK_THAT(error_of([&] { instance.advance(-1); }), has("must be from 0 to 3600"));
  CHECK_THAT(error_of([&] { instance.advance(std::numeric_limits<double>::quiet_NaN()); }), has("not nan"));
  CHECK_THAT(error_of([&] { instance.set_speed(1, 1); }), has("nothing is playing on track 1"));
  CHECK_THAT(error_of([&] { instance.fire("jump"); }), has("needs a running state machine"));
  CHECK_THAT(error_of([&] { (void)instance.slot(1); }), has("there is no slot 1"));
  CHECK(instance.track(0).value().animation == "right");
  CHECK(instance.track(0).value().time == 0);
}

TEST_CASE("a listener may call into the instance, throw, or destroy it") {
  auto instance = std::make_unique<Instance>(noisemaker());
  Log log(*instance);
  instance->play("cues");
  const ListenerId restless = instance->on<Event>([&](const Event&) { instance->play_sound("tick"); });
  instance->advance(0.25);
  CHECK(log.take() == "e@0; play 1 tick on fx x1 rate 1 by ");
  instance->remove_listener(restless);

  const ListenerId failing = instance->on<Event>([](const Event&) { throw Error("from a listener"); });
  CHECK(error_of([&] { instance->advance(0.75); }) == "from a listener");
  instance->remove_listener(failing);
  instance->advance(0);
  CHECK(log.take() == "e@0.5; e@0");

  instance->on<Event>([&](const Event&) { instance.reset(); });
  instance->advance(1);
  CHECK(log.take() == "e@0.5; e@0");
}

}  // namespace rigproof::openbone::test
