#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

/// A running machine. The animations `ten`, `twenty` and `forty` last a second and hold x there. The slot
/// shows a large region, and has a hidden box from (0, 0) to (10, 10).
Instance machine_with(std::string_view members) {
  Instance instance = rig(
      R"("bones": [{"id": "b"}], "slots": [{"id": "s", "bone": "b", "attachment": "a"}, {"id": "plain", "bone": "b", "attachment": "a"}],
    "skins": [{"id": "d", "attachments": {"plain": {"a": {"type": "region", "width": 4, "height": 4}},
      "s": {"a": {"type": "region", "width": 99, "height": 99}, "far": {"type": "boundingBox", "vertices": [20, 20, 30, 20, 30, 30]},
            "7": {"type": "boundingBox", "vertices": [0, 0, 10, 0, 10, 10, 0, 10]}}}}])",
      fmt::format(R"({}, "events": [{{"id": "e"}}], "animations": [{{"id": "ten", "timelines": [{}]}},
      {{"id": "twenty", "timelines": [{}], "events": [{{"time": 0.5, "event": "e"}}]}}, {{"id": "forty", "timelines": [{}]}}],
      "stateMachines": [{{"id": "sm", "inputs": [{{"id": "n", "type": "number"}}, {{"id": "go", "type": "trigger"}}, {{"id": "on", "type": "bool"}},
        {{"id": "word", "type": "string"}}, {{"id": "quiet", "type": "bool", "mutes": "mus"}}], {}}}])",
                  test_sounds, ramp("bone", "b", "x", 10, 10), ramp("bone", "b", "x", 20, 20),
                  ramp("bone", "b", "x", 40, 40), members));
  instance.start_machine();
  return instance;
}

/// A layer that starts in `a`.
Instance layer_with(std::string_view transitions, std::string_view state_a = R"("loop": true)") {
  return machine_with(
      fmt::format(R"("layers": [{{"id": "l", "entry": "a", "states": [{{"id": "a", "animation": "ten", {}}},
    {{"id": "b", "animation": "twenty"}}, {{"id": "c", "animation": "forty"}}, {{"id": "end", "type": "exit"}}], "transitions": [{}]}}])",
                  state_a, transitions));
}

std::string_view state_after(Instance& instance, double seconds) {
  instance.advance(seconds);
  return instance.states()[0].state.value_or("none");
}

}  // namespace

TEST_CASE("conditions compare as specified") {
  const auto passes = [](std::string_view input, const InputValue& value, std::string_view op,
                         std::string_view wanted) {
    Instance instance = layer_with(fmt::format(
        R"({{"from": "a", "to": "b", "conditions": [{{"input": "{}", "op": "{}", "value": {}}}]}})", input,
        op, wanted));
    instance.set_input(input, value);
    return state_after(instance, 0) == "b";
  };
  CHECK(passes("n", 1 + 1e-10, "==", "1"));
  CHECK(passes("n", 1 + 1e-10, "!=", "1"));
  CHECK_FALSE(passes("on", true, "==", "1"));
  CHECK(passes("on", "true", ">=", "1"));
  CHECK_FALSE(passes("on", "yes", "==", "true"));
  CHECK(passes("word", 1.5, "==", "1.5"));
  CHECK(passes("n", "2", ">", "1"));
  CHECK_FALSE(passes("n", 1.0, "<", "1"));
  CHECK(passes("n", 1.0, "<=", "1"));
  CHECK_FALSE(passes("n", "many", "!=", "0"));
}

TEST_CASE("a state's own transition comes first and uses up its trigger") {
  Instance instance = layer_with(
      R"({"from": "@any", "to": "c", "conditions": [{"input": "go"}]}, {"from": "a", "to": "b", "conditions": [{"input": "go"}]})");
  instance.fire("go");
  CHECK(state_after(instance, 0) == "b");
  CHECK(state_after(instance, 0) == "b");
  instance.fire("go");
  CHECK(state_after(instance, 0) == "c");
}

TEST_CASE("a layer makes four hops in a frame at most") {
  Instance instance = layer_with(
      R"({"from": "a", "to": "b", "exitTime": 0}, {"from": "b", "to": "c", "exitTime": 0}, {"from": "c", "to": "a", "exitTime": 0})");
  std::string path;
  instance.on<StateChange>(
      [&](const StateChange& change) { path += fmt::format("{}>{} ", change.from, change.to); });
  instance.advance(0);
  CHECK(path == ">a a>b b>c c>a a>b ");
}

TEST_CASE("exit time and completion look at the time before the step") {
  Instance waiting = layer_with(R"({"from": "a", "to": "b", "duration": 1})", R"("speed": 2)");
  CHECK(state_after(waiting, 0.5) == "a");
  CHECK(state_after(waiting, 0.25) == "b");
  CHECK(waiting.bone("b").x == 12.5);

  Instance completing = layer_with("", R"("onComplete": "c")");
  CHECK(state_after(completing, 1) == "a");
  CHECK(state_after(completing, 0.05) == "c");
  CHECK(completing.bone("b").x == 25);
}

TEST_CASE("an exit state fades the layer out for good") {
  Instance instance = layer_with(
      R"({"from": "a", "to": "end", "exitTime": 0, "duration": 1}, {"from": "@any", "to": "b", "exitTime": 0})");
  CHECK(state_after(instance, 0.25) == "exit");
  CHECK(instance.bone("b").x == 7.5);
  CHECK(state_after(instance, 1) == "exit");
  CHECK(instance.bone("b").x == 0);
}

TEST_CASE("a blend state mixes its neighbours, and only the stronger fires events") {
  Instance instance = machine_with(
      R"("layers": [{"id": "l", "entry": "mix", "states": [{"id": "mix", "type": "blend1d", "loop": true, "blendInput": "n",
    "blend": [{"animation": "forty", "value": 5}, {"animation": "ten", "value": 0}, {"animation": "twenty", "value": 1}]}]}])");
  Log log(instance);
  const auto at = [&](double input) {
    instance.set_input("n", input);
    instance.advance(1);
    return fmt::format("{:g} {}", instance.bone("b").x, log.take());
  };
  CHECK(at(-3) == "10 ");
  CHECK(at(0.25) == "12.5 ");
  CHECK(at(0.5) == "15 e@0.5");
  CHECK(at(4) == "35 ");
  CHECK(at(9) == "40 ");
}

TEST_CASE("states play sounds and set inputs, and their loops end with them") {
  Instance instance = layer_with(
      R"({"from": "a", "to": "b", "duration": 0.5, "conditions": [{"input": "go"}]})",
      R"("inputs": [{"input": "word", "value": 3}], "sounds": [{"sound": "hum"}, {"sound": "hum"}, {"sound": "tick", "on": "exit", "volume": 2}])");
  Log log(instance);
  instance.advance(0);
  CHECK(log.take() == "play 1 hum on mus x0.5 rate 1 looping by state:a");
  CHECK(instance.input("word") == InputValue("3"));
  instance.fire("go");
  instance.advance(0);
  CHECK(log.take() == "stop 1 over 0.5; play 2 tick on fx x2 rate 1 by state:a");
  CHECK_THAT(error_of([&] { instance.seek(1); }), has("cannot seek"));
  instance.play("ten");
  CHECK(log.take() == "stop 2 over 0");
  CHECK(instance.states().empty());
}

TEST_CASE("each kind of listener fires on its part of a gesture") {
  const auto firings = [](std::string_view event) {
    Instance instance = machine_with(fmt::format(
        R"("listeners": [{{"id": "l", "slot": "s", "event": "{}", "actions": [{{"type": "reportEvent", "event": "e"}}]}}])",
        event));
    Log log(instance);
    std::string fired;
    using Do = PointerAction;
    // In, click, press, out, release, back in with a release.
    for (const auto& [action, x] : {std::pair(Do::move, 5),
                                    {Do::down, 5},
                                    {Do::up, 5},
                                    {Do::down, 5},
                                    {Do::move, 25},
                                    {Do::up, 25},
                                    {Do::up, 5}}) {
      instance.pointer(action, {static_cast<double>(x), 5});
      instance.advance(0);
      fired += log.take().empty() ? '.' : 'x';
    }
    return fired;
  };
  CHECK(firings("move") == "x......");
  CHECK(firings("down") == ".x.x...");
  CHECK(firings("up") == "..x...x");
  CHECK(firings("click") == "..x....");
  CHECK(firings("enter") == "x.....x");
  CHECK(firings("exit") == "....x..");

  Instance instance = machine_with(R"("layers": [])");
  CHECK_FALSE(instance.hit_test("s", {29, 21}));
  CHECK(instance.hit_test("plain", {1, -1}));
  CHECK_FALSE(instance.hit_test("plain", {3, 0}));
}

TEST_CASE("an input that owns a mute follows the bus, and the bus follows it") {
  Instance instance = machine_with(
      R"("listeners": [{"id": "l", "event": "down", "actions": [{"type": "setMute", "bus": "mus", "muted": "toggle"},
    {"type": "toggleInput", "input": "on"}, {"type": "playSound", "sound": "tick"}, {"type": "stopSound", "sound": "tick", "fade": 2}]}])");
  Log log(instance);
  instance.pointer(PointerAction::down, {});
  instance.advance(0);
  CHECK(log.take() == "mute [mus]; play 1 tick on fx x1 rate 1 by listener:l; stop 1 over 2");
  CHECK(instance.input("quiet") == InputValue(true));
  CHECK(instance.input("on") == InputValue(true));
  instance.start_machine();
  instance.advance(0);
  CHECK(instance.input("quiet") == InputValue(true));
  instance.set_input("quiet", false);
  CHECK(log.take() == "unmute [mus]");
}

TEST_CASE("bindings map inputs onto bones and slots, clamped") {
  Instance instance = machine_with(
      R"("bindings": [{"input": "n", "target": "bone", "object": "b", "property": "y", "inMin": 0, "inMax": 4, "outMin": 10, "outMax": 30},
    {"input": "n", "target": "slot", "object": "s", "property": "color", "inMin": 0, "inMax": 2, "outMin": "#000", "outMax": "#f00"},
    {"input": "on", "target": "slot", "object": "s", "property": "alpha", "inMin": 1, "inMax": 1, "outMin": 0.25, "outMax": 1},
    {"input": "word", "target": "bone", "object": "b", "property": "x", "outMin": 7, "outMax": 8}])");
  instance.set_input("n", 1.0);
  instance.set_input("word", "no number");
  instance.advance(0);
  check_near(instance.bone("b"), {1, 0, 0, 1, 0, 15});
  check_near(instance.slot(0).color, {0.5, 0, 0, 0.25});
  instance.set_input("n", 99.0);
  instance.advance(0);
  CHECK(instance.bone("b").y == 30);
}

}  // namespace rigproof::openbone::test
