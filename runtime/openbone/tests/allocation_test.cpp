#include "counting_new.h"
#include "fixture_files.h"
#include "rigproof/openbone/instance.h"

namespace rigproof::openbone::test {
namespace {

std::size_t allocations_in_frames(Instance& instance, int frames, double step) {
  return testing::allocations_in([&] {
    for (int frame = 0; frame < frames; ++frame) {
      instance.advance(step);
      (void)instance.draw();
      (void)instance.bounds();
    }
  });
}

/// Fades from each animation to the next and lets it loop. Returns the allocations of the frames.
std::size_t tour(Instance& instance, const Contents& contents) {
  std::size_t allocations = 0;
  for (const auto& [name, duration] : contents.animations) {
    const double step = std::max(duration, 0.1) / 15.5;
    instance.play(name, {.fade = 5 * step});
    allocations += allocations_in_frames(instance, 20, step);
  }
  return allocations;
}

}  // namespace

TEST_CASE("a steady frame of any fixture allocates nothing, in a fade and under a state machine too") {
  std::size_t notices = 0;
  std::size_t while_building = 0;
  for (const auto& file : testing::files_ending(testing::fixture("openbone"), ".obone")) {
    // Scripts allocate.
    if (file.stem() == "script") continue;
    INFO(file.filename().string());
    const Asset asset = Asset::load(file);
    CHECK(asset.contents().warnings.empty());
    std::optional<Instance> instance;
    while_building += testing::allocations_in([&] { instance.emplace(asset); });
    instance->listen([&](const Notice&) { ++notices; });
    // The first tour has no fade into its first animation.
    tour(*instance, asset.contents());
    tour(*instance, asset.contents());
    CHECK(tour(*instance, asset.contents()) == 0);
    for (const std::string& machine : asset.contents().machines) {
      INFO("machine " << machine);
      instance->start_machine(machine);
      allocations_in_frames(*instance, 60, 0.1);
      CHECK(allocations_in_frames(*instance, 60, 0.1) == 0);
    }
  }
  CHECK(notices > 10);
  CHECK(while_building > 0);
}

}  // namespace rigproof::openbone::test
