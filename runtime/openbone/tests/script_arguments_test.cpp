// What a script's arguments mean, whatever their types, and how deep it may call.
#include <pthread.h>

#include "quickjs_skip.h"
#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

/// A machine that runs `body` in its first frame, and logs each event as the script is told it.
Instance starting_with(std::string_view body) {
  const std::string code = fmt::format(
      "function onStart() {{ {} }} function onEvent(e) {{ ob.log([e.name, e.id, e.int, e.float, e.string]); "
      "}}",
      body);
  Instance instance = rig(
      R"("bones": [{"id": "root"}, {"id": "b", "parent": "root", "x": 3}],
         "slots": [{"id": "s", "bone": "b", "attachment": "a"}],
         "skins": [{"id": "default", "attachments": {"s": {"a": {"type": "text", "text": "<{text}>"}, "7": {"type": "region"}}}}])",
      fmt::format(R"("events": [{{"id": "e", "name": "ping", "int": 4}}, {{"id": "ping", "int": 5}}],
        "scripts": [{{"id": "js", "code": {}}}],
        "stateMachines": [{{"id": "sm", "scripts": ["js"], "inputs": [{{"id": "0", "type": "number"}},
          {{"id": "flag", "type": "bool"}}, {{"id": "text", "type": "string"}}, {{"id": "go", "type": "trigger"}}]}}])",
                  testing::json_string(code)),
      {.call_seconds = 20, .load_seconds = 20});
  instance.start_machine();
  return instance;
}

Instance after_script(std::string_view body) {
  INFO(body);
  Instance instance = starting_with(body);
  instance.on<ScriptError>([](const ScriptError& error) { FAIL_CHECK(error.message); });
  instance.advance(0);
  return instance;
}

std::string log_of(std::string_view body) {
  Instance instance = starting_with(body);
  Log log(instance);
  instance.advance(0);
  return log.take();
}

}  // namespace

TEST_CASE("an input takes any value, converted as JavaScript converts it after JSON") {
  if (lacks_quickjs()) return;
  CHECK(log_of(R"(let count = 0;
    for (const given of [[], [undefined], [NaN], [-0], [1e21], [0.1], [true], [''], ['true'], ['TRUE'], [' 12 '],
                         ['\u00a012\ufeff'], ['0x1f'], ['1e3'], ['1e'], ['Infinity'], [[]], [[5]], [['5']], [[1, null, [2, 3]]], [{}],
                         [new Date(0)], [() => 1], [{ toJSON: () => 8 }]]) {
      const [value] = JSON.parse(JSON.stringify(given));
      const wanted = { 0: Number.isFinite(Number(value)) ? Number(value) : 99, text: String(value),
                       flag: typeof value === 'string' ? value === 'true' : Boolean(value) };
      ob.setInput('0', 99);
      for (const name of ['0', 'text', 'flag', 'go']) {
        ob.setInput(name, ...given);
        if (ob.input(name) === (wanted[name] ?? false)) count++;
        else ob.log(name, given, ob.input(name));
      }
    }
    ob.log(count);)") == "96");
}

TEST_CASE("what is no string names nothing") {
  if (lacks_quickjs()) return;
  CHECK(log_of(
            "ob.log(ob.bone(), ob.bone(undefined), ob.bone(['b']), typeof ob.input(0), typeof ob.input())") ==
        "null null null undefined undefined");
  CHECK(after_script(
            "ob.setBone(0, { x: 1 }); ob.setBone(); ob.slot({}, {}); ob.setBone('b'); ob.setBone('b', 5); "
            "ob.slot('s', null)")
            .bone("b")
            .x == 3);
  CHECK_THAT(log_of("ob.setInput(0, 1)"), has("threw TypeError: ob.setInput:"));
  CHECK_THAT(log_of("let a = []; for (let i = 0; i < 300; i++) a = [a]; ob.log(a)"),
             has("nested too deeply"));
}

TEST_CASE("a bone takes whatever converts to a number, and an inherit mode") {
  if (lacks_quickjs()) return;
  check_near(after_script("ob.setBone('b', { x: NaN, y: '7', scaleX: [2], scaleY: true })").bone("b"),
             {2, 0, 0, 1, 0, 7});
  CHECK(after_script("ob.setBone('b', { x: undefined })").bone("b").x == 3);
  CHECK(std::isnan(after_script("ob.setBone('b', { x: 'left' })").bone("b").x));
  check_near(after_script("ob.setBone('root', { rotation: 90 }); ob.setBone('b', { inherit: 'noRotation' }); "
                          "ob.setBone('b', { scaleY: 2 })")
                 .bone("b"),
             {1, 0, 0, 2, 0, 3});
  CHECK(after_script("try { ob.setBone('b', { x: 1, y: 1e10 }); } catch {}").bone("b").x == 3);
}

TEST_CASE("a slot's colour is read two digits at a time, and its attachment as a string") {
  if (lacks_quickjs()) return;
  const auto color = [](std::string_view value) {
    return after_script(
               fmt::format("ob.slot('s', {{ color: '#00f' }}); ob.slot('s', {{ color: {} }})", value))
        .slot(0)
        .color;
  };
  check_near(color("'#ffffff104'"), {1, 1, 1, 16 / 255.0});
  check_near(color("'#ff0033c'"), {1, 0, 0.2, 1});
  check_near(color("'F003'"), {1, 0, 0, 0.2});
  check_near(color("'#ff-33'"), {1, -3 / 255.0, 3 / 255.0, 1});
  check_near(color("'#7.ff00'"), {7 / 255.0, 1, 0, 1});
  for (const char* clearing : {"null", "''", "0", "false"}) check_near(color(clearing), {1, 1, 1, 1});
  CHECK(std::isnan(color("'red'").r));
  CHECK(color("'red'").g == 0xEE / 255.0);
  CHECK(after_script("ob.slot('s', { attachment: 7 })").draw().details[0].attachment == "7");
}

TEST_CASE("scripts get an event's payload back as it was, and the game gets it converted") {
  if (lacks_quickjs()) return;
  Instance instance = starting_with("ob.emit('ping', { int: '7', float: true, string: 250 })");
  Log log(instance);
  std::string heard;
  instance.on<Event>([&](const Event& event) {
    heard = fmt::format("{} {} {}", event.int_value, event.float_value, event.string_value);
  });
  instance.advance(0);
  CHECK(log.take() == R"(ping@0; ["ping","e","7",true,250])");
  CHECK(heard == "7 1 250");
  CHECK(log_of("ob.emit('ping', { int: NaN })") == R"(ping@0; ["ping","e",4,0,""])");
  CHECK(log_of("ob.emit(5, 'text')") == R"(5@0; [5,5,0,0,""])");
  CHECK_THAT(log_of("ob.emit('ping', undefined)"), has("threw TypeError: ob.emit:"));
}

TEST_CASE("half of a surrogate pair stays itself for scripts, and is U+FFFD for the game") {
  if (lacks_quickjs()) return;
  constexpr std::string_view body =
      R"(ob.setInput('text', 'a\ud83c'); ob.log(ob.input('text') === 'a\ud83c', '\udf89'))";
  CHECK(log_of(body) == "true \uFFFD");
  Instance half = after_script(body);
  CHECK(half.input("text") == InputValue("a\uFFFD"));
  CHECK(half.draw().details[0].text->content == "<a\uFFFD>");
  CHECK(after_script(
            R"(for (const unit of 'a\ud83c\udf89'.split('')) ob.setInput('text', ob.input('text') + unit))")
            .input("text") == InputValue("a\U0001F389"));
}

TEST_CASE("a script recurses as deep as in OpenBone, even on a thread with a small stack") {
  if (lacks_quickjs() || testing::lacks_threads()) return;
  Instance instance = starting_with(R"(const down = (n) => (n ? 1 + down(n - 1) : ob.bone('b').x);
    ob.log(down(2500));
    const forever = () => { ob.time(); forever(); };
    try { forever(); } catch (error) { ob.log(error.message); })");
  Log log(instance);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstacksize(&attributes, std::size_t{256} << 10) == 0);
  const auto play = [](void* played) -> void* {
    static_cast<Instance*>(played)->advance(0);
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, play, &instance) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  CHECK(log.take() == "2503; stack overflow");
}

}  // namespace rigproof::openbone::test
