#include "crowd.h"

#include "fixture_files.h"
#include "rigproof/spriter/instance.h"

namespace rigproof::spriter::rigs {

TEST_CASE("a crowd of any Spriter fixture plays on several threads as on one") {
  const auto files = testing::files_ending(testing::fixture("spriter"), ".scml");
  CHECK(files.size() > 20);
  for (const auto& file : files) {
    INFO(file.filename().string());
    const Asset loaded = Asset::load(file);
    const std::vector<AnimationInfo> animations = loaded.entities().front().animations;
    const auto build = [&](std::size_t kind, testing::Digest& digest) {
      Instance instance(loaded);
      instance.listeners().add(
          [&digest](const Event& event) { digest.add(static_cast<double>(event.name.size())); });
      if (!animations.empty()) instance.fade(animations[kind % animations.size()].name, 0.2, 0);
      return instance;
    };
    const auto step = [](Instance& instance, double seconds, testing::Digest& digest) {
      instance.advance(seconds);
      digest.add(instance.draw_list());
      for (const Bone& bone : instance.bones()) digest.add(bone.world);
    };
    CHECK(testing::strays_in_crowd({}, build, step) == 0);
  }
}

}  // namespace rigproof::spriter::rigs
