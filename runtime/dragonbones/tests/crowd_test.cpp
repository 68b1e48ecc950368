#include "crowd.h"

#include <atomic>

#include "all_fixtures.h"
#include "rigs.h"

namespace rigproof::dragonbones::tests {
namespace {

std::size_t strays(const Asset& asset, const std::string& name, testing::CrowdSize size) {
  const std::vector<AnimationInfo> animations = asset.animations(name);
  return testing::strays_in_crowd(
      size,
      [&](std::size_t kind, testing::Digest& digest) {
        Rig rig(asset, name);
        rig.on_event([&digest](const Event& event) { digest.add(event.time); });
        for (std::size_t i = kind; i < kind + 2 && !animations.empty(); ++i) {
          rig.fade_in(animations[i % animations.size()].name, {.duration = 0.2, .times = 0});
        }
        return rig;
      },
      [](Rig& rig, double seconds, testing::Digest& digest) {
        rig.advance(seconds);
        digest.add(rig.draw_list());
      });
}

}  // namespace

TEST_CASE("10,000 DragonBones rigs of one asset play on several threads as on one") {
  const Asset asset = fixture_asset("skinning");
  CHECK(strays(asset, asset.rigs().front(), {.rigs = 10'000, .frames = 2}) == 0);
}

TEST_CASE("a crowd of any DragonBones fixture plays on several threads as on one") {
  for_each_fixture_rig(Defects::all(), [](const Asset& asset, const std::string& name) {
    CHECK(strays(asset, name, {}) == 0);
  });
}

TEST_CASE("a crowd shows a rig that strays") {
  const Asset asset = fixture_asset("skinning");
  std::atomic<int> built = 0;
  const auto build = [&](std::size_t, testing::Digest&) {
    Rig rig(asset);
    rig.set_flip(built++ == 0, false);
    return rig;
  };
  CHECK(testing::strays_in_crowd({}, build, [](Rig& rig, double seconds, testing::Digest& digest) {
          rig.advance(seconds);
          digest.add(rig.draw_list());
        }) == 1);
}

}  // namespace rigproof::dragonbones::tests
