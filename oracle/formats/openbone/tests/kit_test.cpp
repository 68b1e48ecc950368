#include "common/json_text.h"
#include "formats/openbone.h"
#include "testing.h"

namespace rigproof::openbone::test {
namespace {

/// Plays a case, which must load without a warning, and gives the features that acted.
std::set<std::string_view> features_played(const explore::Case& generated) {
  const explore::CaseKit& kit = formats::openbone_kit();
  const testing::ScratchFolder folder;
  const auto asset =
      kit.format().load({folder.write(generated.asset.name, kit.encode(generated.asset, false))});
  CHECK(asset->catalog().warnings.empty());
  const auto player = asset->start(generated.rig, {});
  run::Coverage coverage;
  trace::Frame frame;
  for (const scenarios::Step& step : generated.steps) {
    if (step.verb != "advance") player->apply(step);
    for (std::size_t i = 0; i < step.frames(); ++i) {
      player->advance(step.argument().get<double>(), frame);
      player->note_coverage(coverage);
    }
  }
  return coverage.features;
}

}  // namespace

TEST_CASE("a generated case exercises the feature that was asked for, and an empty recipe none") {
  const explore::CaseKit& kit = formats::openbone_kit();
  explore::Random random(1);
  for (const std::string_view feature : kit.features()) {
    for (const bool boundaries : {false, true}) {
      INFO(feature);
      CHECK(features_played(kit.generate(random, {{feature}, boundaries})).contains(feature));
    }
  }
  CHECK(features_played(kit.generate(random, {})) == std::set<std::string_view>{"hierarchy"});
}

TEST_CASE("all features can share one case, which its seed decides") {
  const explore::CaseKit& kit = formats::openbone_kit();
  const std::vector<std::string_view> all = kit.features();
  const auto generate = [&](std::uint64_t seed) {
    explore::Random random(seed);
    return kit.generate(random, {{all.begin(), all.end()}});
  };
  CHECK(features_played(generate(1)).size() > all.size() - 3);
  CHECK(generate(1).asset == generate(1).asset);
  CHECK_FALSE(generate(1).asset == generate(2).asset);
}

TEST_CASE("a binary document is read for shrinking, and a dissolved bone leaves nothing dangling") {
  const explore::CaseKit& kit = formats::openbone_kit();
  explore::Case binary = kit.read({testing::fixture("openbone/binary/binary.obonb")});
  CHECK(binary.asset == kit.read({testing::fixture("openbone/binary/binary.obone")}).asset);

  const auto skeleton = [&] { return json::to_text(binary.asset.tree.at("skeleton")); };
  kit.passes().at(0)(binary).at(1)(binary);
  CHECK_THAT(skeleton(), testing::has(R"({"id":"lower","name":"lower","parent":"root")"));
  CHECK_THAT(skeleton(), testing::has(R"({"id":"upper","name":"upper","bone":"root")"));
  kit.passes().at(0)(binary).at(0)(binary);
  kit.repair(binary);
  CHECK(skeleton().find("upper") == std::string::npos);
}

}  // namespace rigproof::openbone::test
