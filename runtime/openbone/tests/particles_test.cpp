#include <cmath>

#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

constexpr double tick_seconds = 1.0 / 60;

/// Particles of size 2 that fly along x at 60 a second and live for 10 s, unless `settings` says otherwise.
Instance emitter(std::string_view settings, std::string_view bone = {}, std::string_view rest = {}) {
  return rig(
      showing(
          fmt::format(
              R"("type": "particles", "rate": 0, "rotation": 0, "angle": 0, "speed": [60, 60], "lifetime": [10, 10],
    "startSize": [2, 2], "endSize": [2, 2], {})",
              settings),
          bone),
      rest);
}

std::vector<double> centres(Instance& instance) {
  std::vector<double> points;
  for (const DrawItem& item : instance.draw().items) {
    for (std::size_t i = 0; i < item.vertices.size(); i += 8) {
      points.insert(points.end(), {(item.vertices[i] + item.vertices[i + 4]) / 2,
                                   (item.vertices[i + 1] + item.vertices[i + 5]) / 2});
    }
  }
  return points;
}

constexpr std::string_view one_burst = R"("bursts": [{"time": 0, "count": 1}], "loop": false)";

}  // namespace

TEST_CASE("a stream is spread over its step, and drawn ahead of the last one") {
  Instance instance = emitter(R"("rate": 120)");
  instance.advance(0);
  CHECK(instance.draw().items.empty());
  instance.advance(1.5 * tick_seconds);
  check_near(centres(instance), {1, 0, 0.5, 0});
  CHECK(instance.draw().items[0].texture == particle_dot_texture);
  check_near(instance.draw().items[0].vertices.first(8), {0, 1, 2, 1, 2, -1, 0, -1});
}

TEST_CASE("gravity and drag act in each step, and a long frame takes thirty") {
  Instance slowed = emitter(fmt::format(R"({}, "gravity": 3600, "drag": 60)", one_burst));
  slowed.advance(2 * tick_seconds);
  check_near(centres(slowed), {std::exp(-1), -std::exp(-1)});
  Instance late = emitter(one_burst);
  late.advance(5);
  check_near(centres(late), {29, 0});
}

TEST_CASE("a world particle keeps its speed and size under a scaled bone, and a local one does not") {
  Instance world = emitter(one_burst, R"("rotation": 90, "scaleX": 3, "scaleY": 3)");
  Instance local = emitter(fmt::format(R"({}, "space": "local")", one_burst),
                           R"("rotation": 90, "scaleX": 3, "scaleY": 3)");
  world.advance(2 * tick_seconds);
  local.advance(2 * tick_seconds);
  check_near(world.draw().items[0].vertices.first(2), {-1, 2});
  check_near(local.draw().items[0].vertices.first(2), {-3, 6});
}

TEST_CASE("emission is capped, prewarmed, restarted and asked for") {
  const auto alive = [](Instance& instance) {
    instance.advance(tick_seconds);
    return centres(instance).size() / 2;
  };
  Instance warm = emitter(R"("rate": 60, "prewarm": true, "duration": 0.5)");
  CHECK(alive(warm) == 31);
  Instance capped = emitter(fmt::format(R"({}, "maxParticles": 5)", one_burst));
  CHECK(alive(capped) == 1);
  CHECK(alive(capped) == 1);
  capped.set_emitting("s", true);
  CHECK(alive(capped) == 2);
  capped.emit_particles("s", 10);
  CHECK(alive(capped) == 5);
}

TEST_CASE("the generator is mulberry32, seeded with the hash of the slot's name in UTF-16") {
  // FNV-1a of U+00E9, U+D83D, U+DE00 is the seed, so the generator starts from 0. Its first numbers are then
  // 0.26642920868471265, 0.0003297457005828619 and 0.2232720274478197.
  std::uint32_t hash = 0x811C9DC5;
  for (const std::uint32_t unit : {0xE9U, 0xD83DU, 0xDE00U}) hash = (hash ^ unit) * 0x01000193U;
  const auto first = [&](std::string_view shape) {
    Instance instance = rig(fmt::format(
        R"("bones": [{{"id": "b"}}], "slots": [{{"id": "s", "name": "\u00e9\ud83d\ude00", "bone": "b", "attachment": "a"}}],
      "skins": [{{"id": "d", "attachments": {{"s": {{"a": {{"type": "particles", "rate": 0, "rotation": 0, "seed": {}, "shape": "{}", {}}}}}}}}}])",
        hash, shape, one_burst));
    instance.advance(tick_seconds);
    return centres(instance);
  };
  constexpr double second = 0.0003297457005828619;
  constexpr double third = 0.2232720274478197;
  check_near(first("box"), {40 * third - 20, 40 * second - 20});
  check_near(first("cone"), {0, 20 * second - 10});
  check_near(first("circle"), {10 * std::sqrt(third) * std::cos(2 * pi * second),
                               10 * std::sqrt(third) * std::sin(2 * pi * second)});
}

TEST_CASE("a particle's colour follows its gradient, and its look picks its texture") {
  Instance instance =
      emitter(fmt::format(R"({}, "lifetime": [1, 1], "look": "image", "image": "i", "blend": "additive",
    "colors": [{{"t": 0.5, "color": "#0000ff"}}, {{"t": 0, "color": "#ff0000"}}])",
                          one_burst),
              {}, R"("images": [{"id": "i"}])");
  instance.advance(16 * tick_seconds);
  check_near(instance.draw().details[0].colors.first(4), {0.5, 0, 0.5, 1});
  CHECK(instance.draw().items[0].texture == "i");
  CHECK(instance.draw().items[0].blend == BlendMode::add);
}

TEST_CASE("a time always shows the same picture") {
  const auto moving = [](std::string_view settings) {
    Instance instance = emitter(
        settings, {},
        fmt::format(R"("animations": [{{"id": "m", "timelines": [{}]}}])", ramp("bone", "b", "y", 0, 60)));
    instance.play("m");
    return instance;
  };
  // Replayed steps are posed at 0, 1/60 and 2/60 s.
  Instance steady = moving(R"("rate": 60)");
  steady.seek(3.5 * tick_seconds);
  check_near(centres(steady), {2.5, 0, 1.5, 1, 0.5, 2});
  CHECK(steady.bone("b").y == Approx(3.5));

  Instance fresh = moving(R"("rate": 45, "angle": 90, "speed": [10, 90])");
  Instance used = moving(R"("rate": 45, "angle": 90, "speed": [10, 90])");
  used.advance(0.4);
  used.emit_particles("s", 3);
  used.seek(2.1);
  used.seek(0.71);
  fresh.seek(0.71);
  CHECK(centres(fresh).size() == 62);
  CHECK(centres(used) == centres(fresh));
  used.advance(0);
  CHECK(centres(used) == centres(fresh));
}

}  // namespace rigproof::openbone::test
