#include <cmath>
#include <random>

#include "rigs.h"

namespace rigproof::dragonbones::tests {
namespace {

using Words = std::vector<std::string>;

void log_events(Rig& rig, Words& log) {
  rig.on_event([&log](const Event& event) {
    log.push_back(std::string(event.animation).append(" ").append(name_of(event.type)));
  });
}

Asset holder_and_guest() {
  return Asset::parse({"test.json", file_of(R"(
    {"name": "holder", "bone": [{"name": "b", "transform": {"x": 100}}],
     "slot": [{"name": "hand", "parent": "b", "alpha": 0.5}], "animation": [{"name": "wave", "duration": 10}],
     "skin": [{"slot": [{"name": "hand", "display": [{"type": "armature", "name": "guest"}]}]}]},
    {"name": "guest", "bone": [{"name": "b", "transform": {"y": 7}}], "slot": [{"name": "gem", "parent": "b"}],
     "skin": [{"slot": [{"name": "gem", "display": [{"name": "b"}]}]}],
     "animation": [{"name": "rest", "duration": 10}, {"name": "wave", "duration": 10}]})")});
}

/// One call of any kind, with numbers from the ordinary to the absurd.
void poke(const Asset& asset, Rig& rig, std::mt19937& random) {
  const auto pick = [&](const auto& items) { return items[random() % items.size()]; };
  const double number = pick(std::array{0.0, 0.03, 0.3, 1.0, -1.0, 1e300, -1e300, 1e-300});
  const std::string slot = pick(Words{"item", "cloth", "socket", "hand", "badge"});
  const std::vector<AnimationInfo> animations = asset.animations(rig.name());
  const FadeDef def{.duration = number,
                    .layer = static_cast<int>(random() % 2),
                    .others = FadeOut(random() % 5),
                    .start = pick(std::array{0.0, number})};
  switch (random() % 12) {
    case 0:
      return rig.playback().seek(number);
    case 1:
      return rig.playback().set_speed(number);
    case 2:
      return rig.playback().set_weight(number);
    case 3:
      return rig.playback().fade_out(number);
    case 4:
      return rig.set_speed(number);
    case 5:
      return rig.set_display(slot, static_cast<int>(random() % 5) - 1);
    case 6:
      return rig.nest(slot, pick(asset.rigs()));
    case 7:
      return asset.skins(rig.name()).empty() ? rig.stop() : rig.set_skin(pick(asset.skins(rig.name())));
    case 8:
      return (void)rig.hit({number, 0}, {0, 1});
    case 9:
      if (auto guest = rig.nested(slot)) poke(asset, *guest, random);
      return;
    default:
      if (!animations.empty()) rig.fade_in(pick(animations).name, def);
  }
}

/// Calls `action` with each fixture's asset.
template <class Action>
void for_each_fixture(Defects defects, Action action) {
  for (const auto& folder : std::filesystem::directory_iterator(testing::fixture("dragonbones"))) {
    const std::string name = folder.path().filename().string();
    INFO(name);
    if (exists(folder.path() / (name + "_ske.json"))) action(fixture_asset(name, defects));
  }
}

}  // namespace

TEST_CASE("events come after the advance, in order") {
  Rig rig(slider());
  Words log;
  log_events(rig, log);
  rig.on_event([&](const Event& event) {
    if (event.type != EventType::frame) return;
    CHECK(rig.bone("b").x == near(60));
    CHECK((event.name == "half" && event.bone == "b" && event.time == 0.5 && event.rig == "rig"));
    CHECK((event.ints[0] == 7 && event.floats[0] == 0.5 && event.strings[0] == "s"));
  });
  rig.play("out");
  CHECK(log.empty());
  rig.advance(0.6);
  rig.advance(0.6);
  CHECK(log == Words{"out fadeIn", "out fadeInComplete", "out start", "out soundEvent", "out frameEvent",
                     "out loopComplete", "out complete"});
}

TEST_CASE("a sound listener hears only sounds, after the others, until it is removed") {
  Rig rig(slider());
  Words log;
  const ListenerId id = rig.on_sound([&](const Event& event) { log.emplace_back(event.name); });
  rig.play("out", 0);
  rig.advance(0.6);
  CHECK(log == Words{"click"});
  rig.advance(0.6);
  log_events(rig, log);
  rig.advance(0.4);
  CHECK(log == Words{"click", "out soundEvent", "click", "out frameEvent"});
  rig.remove_listener(id);
  log.clear();
  rig.advance(1);
  CHECK(std::count(log.begin(), log.end(), "click") == 0);
}

TEST_CASE("a listener may start an animation, throw or destroy the rig, but not advance it") {
  std::optional<Rig> holder(slider());
  Rig& rig = *holder;
  const Playback out = rig.play("out");
  SECTION("start") {
    rig.on_event([&](const Event& event) {
      if (event.type == EventType::complete) rig.play("parked");
    });
    rig.advance(1.5);
    CHECK(out.completed());
    CHECK(rig.bone("b").x == near(100));
    rig.advance(0.1);
    CHECK(rig.bone("b").x == near(40));
  }
  SECTION("advance") {
    const ListenerId id = rig.on_event([&](const Event&) { rig.advance(1); });
    CHECK_THAT(error_of([&] { rig.advance(0.25); }), has("a listener cannot advance"));
    rig.remove_listener(id);
    rig.advance(0.25);
    CHECK(out.time() == 0.5);
  }
  SECTION("destroy") {
    rig.on_event([&](const Event&) { holder.reset(); });
    rig.advance(0.25);
    CHECK_FALSE(out);
  }
}

TEST_CASE("a playback handle steers its own run, and no later one") {
  Rig rig(slider());
  const Playback first = rig.play("out");
  first.set_speed(2);
  rig.advance(0.1);
  CHECK(rig.bone("b").x == near(20));
  first.seek(0.5);
  rig.advance(0.1);
  CHECK(rig.bone("b").x == near(70));
  rig.play("parked");
  for (int frame = 0; frame < 3; ++frame) rig.advance(0.1);
  CHECK_FALSE(first);
  rig.play("out");
  first.stop();
  rig.advance(0.1);
  CHECK(rig.bone("b").x == near(10));
}

TEST_CASE("bad calls are refused") {
  Rig rig(slider());
  CHECK_THAT(error_of([&] { rig.play("otu"); }), has("the choices are out, parked"));
  CHECK_THAT(error_of([&] { rig.fade_in("out", {.mask = {"leg"}}); }), has("unknown bone \"leg\""));
  CHECK_THAT(error_of([&] { rig.advance(std::nan("")); }), has("finite"));
  CHECK_THAT(error_of([&] { rig.advance(-1); }), has("negative"));
  CHECK_FALSE(rig.playback());
  const Rig moved = std::move(rig);
  CHECK_THAT(error_of([&] { rig.advance(1); }), has("moved from"));  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("a nested rig is drawn in place, follows its host's animation, and can be steered or removed") {
  Rig rig(holder_and_guest());
  Rig guest = rig.nested("hand").value();
  CHECK(guest.playback().animation() == "rest");
  Words sources;
  rig.on_event([&](const Event& event) {
    if (event.type == EventType::start && event.animation == "wave")
      sources.emplace_back(event.source == guest.id() ? "guest" : "host");
  });
  rig.play("wave");
  rig.advance(0.1);
  CHECK(sources == Words{"host", "guest"});
  const DrawItem gem = rig.draw_list().front();
  CHECK(gem.name == "hand/gem");
  CHECK(gem.color.a == 0.5);
  CHECK((gem.vertices[0] == 98 && gem.vertices[1] == 5));

  rig.nest("hand", std::nullopt);
  rig.advance(0.1);
  CHECK(rig.draw_list().empty());
  CHECK_FALSE(guest.playback());
}

TEST_CASE("no sequence of calls breaks a rig") {
  std::mt19937 random(1);  // NOLINT: the same calls every time.
  for_each_fixture(GENERATE(Defects(), Defects::all()), [&](const Asset& asset) {
    Rig rig(asset);
    bool consistent = true;
    for (int frame = 0; frame < 60; ++frame) {
      (void)error_of([&] { poke(asset, rig, random); });
      rig.advance(frame % 4 * 0.05);
      for (const DrawItem& item : rig.draw_list())
        consistent = consistent && item.vertices.size() == item.uvs.size();
    }
    CHECK(consistent);
  });
}

}  // namespace rigproof::dragonbones::tests
