#include "quickjs_skip.h"
#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

constexpr std::string_view machine_script = R"("scripts": ["js"])";
// Generous, because these tests are not about speed.
constexpr ScriptLimits patient{.call_seconds = 20, .load_seconds = 20};

Instance scripted(std::string_view code, std::string_view members = machine_script,
                  const ScriptLimits& limits = patient) {
  Instance instance =
      rig(showing(R"("type": "region")", R"("x": 3)"),
          fmt::format(R"({}, "events": [{{"id": "e", "name": "ping", "int": 4, "audio": "tick"}}],
    "animations": [{{"id": "m", "duration": 1, "events": [{{"time": 0.5, "event": "e"}}]}}], "scripts": [{{"id": "js", "name": "brain", "code": {}}}],
    "stateMachines": [{{"id": "sm", "inputs": [{{"id": "n", "type": "number"}}, {{"id": "go", "type": "trigger"}}], {}}}])",
                      test_sounds, testing::json_string(code), members),
          limits);
  instance.start_machine();
  return instance;
}

std::string first_frame(std::string_view code, const ScriptLimits& limits = patient) {
  Instance instance = scripted(code, machine_script, limits);
  Log log(instance);
  instance.advance(0.5);
  return log.take();
}

}  // namespace

TEST_CASE("a script is refused by name exactly where the build has no QuickJS") {
  if (Asset::can_run_scripts()) {
    CHECK_NOTHROW(scripted(""));
  } else {
    CHECK_THAT(error_of([] { scripted(""); }),
               has(R"(test.obone: scripts[0]: the script "brain" needs QuickJS)"));
  }
}

TEST_CASE("hooks run in the specified order, however they are declared") {
  if (lacks_quickjs()) return;
  Instance instance = scripted(R"(function onStart() { ob.log('start', ob.time()); }
    const onUpdate = (dt) => { console.log('update', dt, ob.pointer()); if (dt) ob.emit('ping', { string: 'hi' }); };
    let onPointer = (p) => ob.log(p);
    function onEvent(e) { ob.log(e); if (e.name === 'ping') ob.emit('pong'); })");
  Log log(instance);
  instance.pointer(PointerAction::down, {1, 2});
  instance.advance(0.5);
  CHECK(
      log.take() ==
      R"(start 0; {"type":"down","x":1,"y":2}; update 0.5 {"x":1,"y":2,"down":true}; play 1 tick on fx x1 rate 1 by event:ping; )"
      R"(ping@0.5; {"name":"ping","id":"e","time":0.5,"int":4,"float":0,"string":"hi","animation":""})");
  instance.advance(0);
  CHECK_THAT(log.take(), has(R"(pong@0.5; {"name":"pong","id":"pong")"));
}

TEST_CASE("what a script sets lasts until the game clears it") {
  if (lacks_quickjs()) return;
  Instance instance = scripted(R"(function onStart() {
    ob.setBone('b', { y: ob.bone('b').worldX }); ob.setBone('b', { scaleX: 2 }); ob.setBone('nobody', { x: 1 });
    ob.slot('s', { color: '#f00', attachment: 'unheard of' }); ob.setInput('n', ob.input('n') + 2); ob.log(ob.bone('nobody'), typeof ob.input('nothing')); })");
  Log log(instance);
  instance.advance(1);
  instance.advance(1);
  CHECK(log.take() == "null undefined");
  check_near(instance.bone("b"), {2, 0, 0, 1, 3, 3});
  check_near(instance.slot(0).color, {1, 0, 0, 1});
  CHECK(instance.slot(0).attachment == "unheard of");
  CHECK(instance.draw().items.empty());
  CHECK(instance.input("n") == InputValue(2.0));
  instance.clear_overrides();
  instance.advance(0);
  CHECK(instance.bone("b").y == 0);
  CHECK(instance.draw().items.size() == 1);
}

TEST_CASE("a state's script starts afresh, and a listener's is shared") {
  if (lacks_quickjs()) return;
  Instance instance = scripted(
      R"(let n = 0; function onStart() { ob.log('state', ++n); } function press() { ob.log('press', ++n); ob.fire('go'); }
                                  function onEvent(e) { ob.log(e.animation, e.audio); })",
      R"("layers": [{"id": "l", "entry": "a", "states": [{"id": "a", "animation": "m", "scripts": ["js"]}], "transitions": [{"from": "a", "to": "a", "conditions": [{"input": "go"}]}]}],
       "listeners": [{"id": "l", "event": "down", "actions": [{"type": "runScript", "script": "js", "fn": "press"}, {"type": "runScript", "script": "js", "fn": "a b"}]}])");
  Log log(instance);
  for (int press = 0; press < 2; ++press) {
    instance.pointer(PointerAction::down, {});
    instance.advance(0);
  }
  CHECK(log.take() == "state 1; press 1; state 1; press 2; state 1");
  instance.advance(0.5);
  CHECK_THAT(log.take(), has("ping@0.5; m tick"));
}

TEST_CASE("an exception is reported, and the frame goes on") {
  if (lacks_quickjs()) return;
  CHECK(first_frame(
            "function onStart() { throw new RangeError('no'); } function onUpdate() { ob.log('on'); }") ==
        R"(the script "brain", in onStart, threw RangeError: no; on)");
  CHECK_THAT(first_frame("function ("), has(R"(the script "brain", while loading, threw SyntaxError)"));
  CHECK_THAT(first_frame("function onStart() { ob.fire('og'); }"), has("threw TypeError: ob.fire:"));
  CHECK_THAT(first_frame("function onStart() { ob.setBone('b', { inherit: 'left' }); }"),
             has("threw TypeError: ob.setBone:"));

  CHECK_THAT(first_frame("function onStart() { throw Object.create(null); }"),
             has("a value that has no text"));
}

TEST_CASE("a script that never ends is stopped by name") {
  if (lacks_quickjs()) return;
  for (const std::string_view body :
       {"for (;;);", "for (;;) try { for (;;); } catch {}", "for (;;) try { ob.time(); } catch {}",
        "/(a*)*b/.test('a'.repeat(99));", "throw { toString() { for (;;); } };",
        "for (;;) new Promise(() => { for (;;); });",
        "for (;;) try { new Promise(() => ob.time()); } catch {}",
        "(function down(n) { if (n) return down(n - 1); for (;;) try { for (;;); } catch {} })(300);",
        "for (;;) try { (async () => { for (;;); })(); } catch {}"}) {
    INFO(body);
    CHECK(first_frame(fmt::format("function onStart() {{ {} }}", body), {.load_seconds = 20}) ==
          R"(the script "brain", in onStart, was stopped at its deadline of 16 ms)");
  }
  CHECK(first_frame("for (;;);", {}) ==
        R"(the script "brain", while loading, was stopped at its deadline of 50 ms)");
}

TEST_CASE("a script that allocates without end is stopped by name") {
  if (lacks_quickjs()) return;
  constexpr ScriptLimits small{.call_seconds = 20, .load_seconds = 20, .memory_bytes = 1 << 20};
  for (const std::string_view body :
       {"const all = []; for (;;) all.push({ all });",
        "const all = []; for (;;) try { all.push('x'.repeat(9999)); } catch {}",
        "try { new ArrayBuffer(1e9); } catch {}", "const holes = []; holes[4e9] = 1; holes.indexOf(2);",
        "for (let n = 0; ; n++) ob.setInput('n', n);"}) {
    INFO(body);
    CHECK(first_frame(
              fmt::format("function onStart() {{ {} }} function onUpdate() {{ ob.log('on'); }}", body), small)
              .starts_with(
                  R"(the script "brain", in onStart, was stopped at its memory limit of 1,048,576 bytes)"));
  }
  CHECK(first_frame("function onStart() { for (let i = 0; i < 20000; i++) { const ring = {}; ring.next = "
                    "ring; } ob.log('done'); }",
                    small) == "done");
  CHECK_THAT(first_frame("function onStart() { onStart(); }"),
             has("was stopped at a memory limit: stack overflow"));
  CHECK_THAT(first_frame("for (let s = 'x'; ; ) s += s;"),
             has("while loading, was stopped at a memory limit: string too long"));
  CHECK(first_frame("ob.log([3, 1, 2].sort().map((n, i) => n * i).concat([7]).join(), [1, 2].reduce((a, b) "
                    "=> a + b), [1, 2].splice(1));") == "0,2,6,7 3 [2]");
  CHECK_THAT(first_frame("function onStart() { for (;;) ob.emit('again'); }"),
             has("more than 4096 events in one frame"));
}

TEST_CASE("a built-in function does not take a script past its deadline") {
  if (lacks_quickjs()) return;
  for (const char* body :
       {"const holes = []; holes[4e9] = 1; [holes].flat();",
        "const holes = []; holes[4e9] = 1; [1].flatMap(() => holes);",
        "String.raw({ raw: new Proxy({}, { get: (_, key) => (key === 'length' ? 4e15 : '') }) });",
        "'a'.repeat(2e6).indexOf('a'.repeat(1e6) + 'b');",
        "const a = new Float64Array(9e5); for (;;) a.sort();",
        "const s = 'a'.repeat(1e6); for (;;) s.toUpperCase();", "/(a*)*b/.test('a'.repeat(60));"}) {
    INFO(body);
    CHECK_THAT(first_frame(fmt::format("function onStart() {{ {} }}", body), {.load_seconds = 20}),
               has("in onStart, was stopped at its deadline"));
  }
  CHECK(first_frame(R"(ob.log([1, , [2, [3]]].flat(), [[[1]]].flat(Infinity), [1, 2].flatMap((n) => [n, [n]]),
                              String.raw`a\n${1}b${2}`, 'a,b'.split(','), 'ab'.replace(/b/, 'c'), Object.keys(Array.prototype)))") ==
        R"([1,2,[3]] [1] [1,[1],2,[2]] a\n1b2 ["a","b"] ac [])");
}

TEST_CASE("a machine cannot run scripts without number") {
  if (lacks_quickjs()) return;
  std::string many = R"("js")";
  for (int i = 0; i < 256; ++i) many += R"(, "js")";
  CHECK_THAT(error_of([&] {
               scripted(
                   "", fmt::format(R"("layers": [{{"id": "l", "states": [{{"id": "a", "scripts": [{}]}}]}}])",
                                   many));
             }),
             has("may run more than 256 scripts at once"));
}

TEST_CASE("a script's trigonometry has V8's bits") {
  if (lacks_quickjs()) return;
  CHECK(first_frame("ob.log(Math.sin(18), Math.atan2(1, '1') * 4 === Math.PI, Math.exp.name);") ==
        "-0.7509872467716762 true exp");
}

TEST_CASE("a script has no way to the host, and rolls the same dice on every run") {
  if (lacks_quickjs()) return;
  CHECK(first_frame("ob.log(['std', 'os', 'require', 'process', 'fetch', 'print', 'setTimeout', "
                    "'scriptArgs'].filter((name) => name in globalThis));") == "[]");
  CHECK_THAT(first_frame("import * as std from 'std';"), has("SyntaxError"));
  const std::string dice =
      "const [a, b] = [Math.random(), Math.random()]; ob.log(a !== b && a >= 0 && a < 1, a);";
  CHECK(first_frame(dice).starts_with("true 0."));
  CHECK(first_frame(dice) == first_frame(dice));
}

}  // namespace rigproof::openbone::test
