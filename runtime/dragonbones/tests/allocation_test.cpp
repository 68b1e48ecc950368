#include "all_fixtures.h"
#include "counting_new.h"
#include "rigproof/dragonbones/rig.h"

namespace rigproof::dragonbones::tests {
namespace {

std::size_t allocations_in_frames(Rig& rig, int frames, double step) {
  return testing::allocations_in([&] {
    for (int frame = 0; frame < frames; ++frame) {
      rig.advance(step);
      (void)rig.draw_list();
      (void)rig.boxes();
    }
  });
}

/// Fades from each animation to the next and lets it loop. Returns the allocations of the frames.
std::size_t tour(Rig& rig, const std::vector<AnimationInfo>& animations) {
  std::size_t allocations = 0;
  for (const auto& [name, duration] : animations) {
    const double step = std::max(duration, 0.1) / 15.5;
    rig.fade_in(name, {.duration = 5 * step, .times = 0});
    allocations += allocations_in_frames(rig, 20, step);
  }
  return allocations;
}

}  // namespace

TEST_CASE("a steady frame of any fixture allocates nothing") {
  for_each_fixture_rig({}, [](const Asset& asset, const std::string& name) {
    for (const AnimationInfo& animation : asset.animations(name)) {
      Rig rig(asset, name);
      rig.on_event([](const Event&) {});
      rig.play(animation.name, 0);
      allocations_in_frames(rig, 100, 1.0 / 32);
      CHECK(allocations_in_frames(rig, 100, 1.0 / 32) == 0);
    }
  });
}

TEST_CASE("nor does a steady frame in a fade, or one with events") {
  std::size_t events = 0;
  std::size_t while_building = 0;
  for_each_fixture_rig(GENERATE(Defects{}, Defects::all()), [&](const Asset& asset, const std::string& name) {
    std::optional<Rig> rig;
    while_building += testing::allocations_in([&] { rig.emplace(asset, name); });
    rig->on_event([&](const Event&) { ++events; });
    rig->on_sound([&](const Event&) { ++events; });
    const std::vector<AnimationInfo> animations = asset.animations(name);
    // The frame that starts an animation may enlarge the rig's spare runs, until they suit this order of
    // fades.
    for (int warming_up = 0; warming_up < 3; ++warming_up) tour(*rig, animations);
    CHECK(tour(*rig, animations) == 0);
  });
  CHECK(events > 1000);
  CHECK(while_building > 0);
}

}  // namespace rigproof::dragonbones::tests
