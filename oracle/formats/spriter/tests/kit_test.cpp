#include <algorithm>

#include "explore/tree.h"
#include "formats/spriter.h"
#include "testing.h"

namespace rigproof::formats {
namespace {

struct Played {
  run::Coverage coverage;
  /// Every vertex of every frame.
  std::vector<double> vertices;
  trace::Frame last;
};

Played play_case(const explore::Case& played) {
  const explore::CaseKit& kit = spriter_kit();
  const testing::ScratchFolder folder;
  run::AssetFiles files{folder.write(played.asset.name, kit.encode(played.asset, false))};
  for (const auto& atlas : played.atlases)
    files.atlases.push_back(folder.write(atlas.name, kit.encode(atlas, false)));
  const auto asset = kit.format().load(files);
  const auto player = asset->start(played.rig, {});
  Played result;
  for (const scenarios::Step& step : played.steps) {
    if (step.verb != "advance") player->apply(step);
    for (std::size_t left = step.frames(); left > 0; --left) {
      player->advance(step.argument().get<double>(), result.last);
      player->note_coverage(result.coverage);
      for (const trace::Slot& slot : result.last.slots) {
        result.vertices.insert(result.vertices.end(), slot.vertices.begin(), slot.vertices.end());
      }
    }
  }
  return result;
}

explore::Case fixture_case(const std::string& path, const std::string& rig) {
  explore::Case found = spriter_kit().read({testing::fixture("spriter/" + path)});
  found.rig = rig;
  found.steps = {scenarios::Step::advance(0.05, 2)};
  return found;
}

}  // namespace

TEST_CASE("a generated case mostly shows the feature that it was asked for, and an empty recipe none") {
  const std::vector<std::string_view> features = spriter_kit().features();
  for (const std::string_view feature : features) {
    int shown = 0;
    for (int seed = 0; seed < 6; ++seed) {
      explore::Random random(seed);
      shown += play_case(spriter_kit().generate(random, {{feature}})).coverage.features.count(feature);
    }
    CAPTURE(feature);
    CHECK(shown >= 4);
  }
  for (int seed = 0; seed < 20; ++seed) {
    explore::Random random(seed);
    for (const std::string_view feature :
         play_case(spriter_kit().generate(random, {{}, false})).coverage.features) {
      CAPTURE(seed, feature);
      CHECK(std::count(features.begin(), features.end(), feature) == 0);
    }
  }
}

TEST_CASE("without boundaries, the times of a generated case are exact in float32 milliseconds") {
  for (int seed = 0; seed < 50; ++seed) {
    explore::Random random(seed);
    double time = 0;
    double speed = 1;
    for (const scenarios::Step& step :
         spriter_kit().generate(random, {{"seek", "speed", "loop"}, false}).steps) {
      if (step.verb == "play") time = 0;
      if (step.verb == "speed") speed = step.argument().get<double>();
      if (step.verb != "seek" && step.verb != "advance") continue;
      const double milliseconds = static_cast<float>(step.argument().get<double>()) * 1000.0F;
      time = step.verb == "seek" ? milliseconds
                                 : time + milliseconds * speed * static_cast<double>(step.frames());
      CAPTURE(seed, step.verb);
      REQUIRE(milliseconds == step.argument().get<double>() * 1000);
      REQUIRE(static_cast<float>(time) == time);
    }
  }
}

TEST_CASE("SCML survives being held as a tree") {
  const std::vector<double> from_json = play_case(fixture_case("encodings/bom.json", "héros")).vertices;
  CHECK(from_json.size() == 16);
  CHECK(play_case(fixture_case("encodings/windows-1252.scml", "héros")).vertices == from_json);
  CHECK(
      json::string_of(*json::member(
          *json::member(play_case(fixture_case("variables/variables.scml", "rig")).last.groups, "variables"),
          "mood")) == "angry");
}

TEST_CASE("repair mends the mainline after a bone or a key is removed") {
  explore::Case edited = fixture_case("parenting/parenting.scml", "rig");
  json::Value& animation = explore::list(explore::list(edited.asset.tree, "entity")[0], "animation")[0];
  const auto with_id = [](double id) {
    return [id](const json::Value& item) { return explore::number_at(item, "id") == id; };
  };
  SECTION("a bone") {
    explore::erase_items(animation, "timeline", with_id(0));
    spriter_kit().repair(edited);
    // `lower` is now the root, at 30, 0, and turns the hand's offset of 5 upwards.
    const trace::Frame frame = play_case(edited).last;
    CHECK(frame.bones.size() == 1);
    CHECK(frame.slots.at(0).vertices.at(0) == Approx(30));
    CHECK(frame.slots.at(0).vertices.at(1) == Approx(-5));
  }
  SECTION("a key") {
    explore::erase_items(explore::list(animation, "timeline")[0], "key", with_id(0));
    spriter_kit().repair(edited);
    CHECK(play_case(edited).last.bones.at(0).world.a == Approx(-1));
  }
}

}  // namespace rigproof::formats
