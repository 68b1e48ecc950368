#include "crowd.h"

#include "fixture_files.h"
#include "quickjs_skip.h"
#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

std::size_t strays(const Asset& asset) {
  const Contents& contents = asset.contents();
  return testing::strays_in_crowd(
      {},
      [&](std::size_t kind, testing::Digest& digest) {
        Instance instance(asset, {.call_seconds = 10, .load_seconds = 10});
        instance.on<Event>([&digest](const Event& event) { digest.add(event.time); });
        instance.on<ScriptError>([](const ScriptError& error) { throw Error(error.message); });
        for (std::size_t i = kind; i < kind + 2 && !contents.animations.empty(); ++i) {
          instance.play(contents.animations[i % contents.animations.size()].name, {.fade = 0.2});
        }
        if (kind == 0 && !contents.machines.empty()) instance.start_machine();
        return instance;
      },
      [](Instance& instance, double seconds, testing::Digest& digest) {
        instance.advance(seconds);
        digest.add(instance.draw().items);
        for (const Matrix& bone : instance.bones()) digest.add(bone);
      });
}

}  // namespace

TEST_CASE("a crowd of any OpenBone fixture plays on several threads as on one") {
  const auto files = testing::files_ending(testing::fixture("openbone"), ".obone");
  CHECK(files.size() > 20);
  for (const auto& file : files) {
    if (file.stem() == "script" && lacks_quickjs()) continue;
    INFO(file.filename().string());
    CHECK(strays(Asset::load(file)) == 0);
  }
}

}  // namespace rigproof::openbone::test
