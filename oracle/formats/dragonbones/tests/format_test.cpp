#include "formats/dragonbones.h"
#include "rigproof/support/files.h"
#include "rigproof/support/loading.h"
#include "testing.h"

namespace rigproof::formats {
namespace {

using Names = std::vector<std::string>;
using testing::has;

std::string skeleton_with(const std::string& name, const std::string& displays) {
  return R"({"version": "5.5", "name": ")" + name + R"(", "armature": [{"bone": [{"name": "b"}],
    "slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [)" +
         displays + "]}]}]}]}";
}

std::string skeleton_named(const std::string& name) {
  return skeleton_with(name, R"({"name": "head"}, {"name": "foot"})");
}

std::string atlas_with(const std::string& name, const std::string& region) {
  return R"({"name": ")" + name + R"(", "SubTexture": [{"name": ")" + region + "\"}]}";
}

Names atlases_of(const std::filesystem::path& skeleton) {
  const LoadReport search = Asset::load(skeleton).report();
  Names names;
  for (const auto& path : search.atlases) names.push_back(path.filename().string());
  if (search.lacks_all_regions) names.emplace_back("missing");
  return names;
}

/// A fixture, some way into one of its animations.
struct Moment {
  Moment(const std::string& fixture, const std::string& animation, double seconds) {
    const auto path = testing::fixture("dragonbones/" + fixture) / (fixture + "_ske.json");
    asset = dragonbones().load({path});
    const scenarios::RigEntry rig = asset->catalog().rigs.front();
    player = asset->start(rig.name, {});
    player->apply(
        scenarios::Step::of({{"play", animation.empty() ? rig.animations.front().name : animation}}));
    player->advance(seconds, frame);
  }

  [[nodiscard]] Names suspects(const diff::Subject& subject) const {
    Names names;
    for (const diff::Influence& influence : player->inspect(subject).influences)
      names.push_back(influence.feature);
    return names;
  }

  std::unique_ptr<run::NativeAsset> asset;
  std::unique_ptr<run::Player> player;
  trace::Frame frame;
};

}  // namespace

TEST_CASE("skeletons are known by content, and broken ones by name or looks") {
  const testing::ScratchFolder folder;
  const auto claims = [&](std::string_view name, const std::string& content) {
    Candidate file(folder.write(name, content));
    return run::format_of(file, std::array{&dragonbones()}) != nullptr;
  };
  CHECK(claims("Robot.JSON", skeleton_named("r")));
  CHECK(claims("robot.bytes", "DBDT...."));
  CHECK(claims("empty_ske.json", ""));
  CHECK(claims("pointer.dbbin", "version https://git-lfs"));
  CHECK(claims("cut.json", skeleton_named("r").substr(0, 80)));
  CHECK_FALSE(claims("r_tex.json", atlas_with("r", "head")));
  CHECK_FALSE(claims("package.json", R"({"keywords": ["armature", "bone"]})"));
  CHECK_FALSE(claims("r_ske.json.meta", "fileFormatVersion: 2"));
}

TEST_CASE("each skeleton gets its own atlases") {
  const testing::ScratchFolder folder;
  const auto hero = folder.write("Hero_ske.json", skeleton_named("hero"));
  SECTION("by file name, pages included") {
    const auto second = folder.write("hero_2_ske.json", skeleton_named("second"));
    for (const char* name : {"hero_tex_0.json", "HERO_1_TEX.JSON", "hero_2_tex.json"})
      folder.write(name, atlas_with("", "head"));
    CHECK(atlases_of(hero) == Names{"HERO_1_TEX.JSON", "hero_tex_0.json"});
    CHECK(atlases_of(second) == Names{"hero_2_tex.json"});
  }
  SECTION("by the name inside") {
    const auto imp = folder.write("Imp.json", skeleton_named("imp"));
    folder.write("texture_0.json", atlas_with("imp", "head"));
    folder.write("texture_1.json", atlas_with("imp", "foot"));
    CHECK(atlases_of(imp) == Names{"texture_0.json", "texture_1.json"});
    CHECK(atlases_of(hero) == Names{"missing"});
  }
  SECTION("by the regions that it needs") {
    folder.write("texture.json", atlas_with("sheet", "head"));
    folder.write("buttons.json", atlas_with("ui", "ok"));
    CHECK(atlases_of(hero) == Names{"texture.json"});
  }
  SECTION("by case, where only that differs") {
    const auto lower = folder.write("hero_ske.json", skeleton_named("hero"));
    for (const char* name : {"Hero_tex.json", "hero_tex.json"})
      folder.write(name, atlas_with("hero", "head"));
    CHECK(atlases_of(hero) == Names{"Hero_tex.json"});
    CHECK(atlases_of(lower) == Names{"hero_tex.json"});
  }
  SECTION("the folder is read once for all its skeletons") {
    const auto imp = folder.write("Imp.json", skeleton_named("imp"));
    folder.write("texture_0.json", atlas_with("hero", "head"));
    const auto sheet = folder.write("texture_1.json", atlas_with("imp", "head"));
    binding::FolderIndexes folders;
    const auto find = [&](const auto& path) {
      return dragonbones().load({path, {}, &folders})->report.atlases;
    };
    CHECK(find(hero).size() == 1);
    folder.write("texture_2.json", atlas_with("imp", "head"));
    CHECK(find(imp) == std::vector{sheet});
  }
  SECTION("never another's") {
    folder.write("imp_ske.json", skeleton_named("imp"));
    folder.write("imp_tex.json", atlas_with("hero", "head"));
    CHECK(atlases_of(hero) == Names{"missing"});
  }
  SECTION("none if it draws nothing, or has its own") {
    CHECK(atlases_of(folder.write("bare_ske.json", skeleton_with("bare", ""))).empty());
    CHECK(atlases_of(testing::fixture("dragonbones/embedded-atlas/embedded-atlas_ske.json")).empty());
  }
  SECTION("not by guessing") {
    folder.write("large.json", atlas_with("hero", "head"));
    folder.write("small.json", atlas_with("hero", "head"));
    CHECK_THAT(testing::error_of([&] { atlases_of(hero); }),
               has("both large.json and small.json") && has("\"atlases\""));
  }
  SECTION("the first of its variants, with a note") {
    for (const char* name : {"Hero_tex_hd.json", "Hero_tex_sd.json"})
      folder.write(name, atlas_with("hero", "head"));
    CHECK(atlases_of(hero) == Names{"Hero_tex_hd.json"});
    CHECK_THAT(Asset::load(hero).report().notes.at(0), has("the first counts"));
  }
  SECTION("a broken one is an error") {
    folder.write("texture.json", R"({"SubTexture": [)");
    CHECK_THAT(testing::error_of([&] { atlases_of(hero); }), has("texture.json"));
  }
}

TEST_CASE("an inspection names what acts on that part of that thing") {
  const Moment reach("ik", "reach", 0.1);
  CHECK(reach.suspects({"bone", "shin", "linear"}) == Names{"ik", "hierarchy"});
  CHECK(reach.suspects({"bone", "thigh", "position"}) == Names{"hierarchy"});
  CHECK(reach.suspects({"bone", "target", "position"}) == Names{"translate", "linear", "hierarchy"});
  CHECK(reach.suspects({"bone", "target", "linear"}) == Names{"hierarchy"});
  CHECK(reach.player->inspect({"bone", "shin", "linear"}).inputs == Names{"thigh", "target"});

  const diff::Inspection target = reach.player->inspect({"bone", "target", "position"});
  CHECK(target.influences.at(1).detail ==
        "the linear tween between frames 0 and 4 of the translate timeline of \"target\" in \"reach\"");
  CHECK_THAT(target.facts.at(0).value, has("frame 2.4000 of 8"));
  CHECK_THAT(target.facts.at(1).value, has("to frame 4 (25, -20): 0.6000 of the time"));
}

TEST_CASE("a fixture's feature is covered, and is the first suspect for some slot") {
  const auto [feature, part] = GENERATE(table<std::string, std::string>({{"trim", "vertices"},
                                                                         {"deform", "vertices"},
                                                                         {"surface", "vertices"},
                                                                         {"skinning", "vertices"},
                                                                         {"color", "color"}}));
  const Moment moment(feature, "", 0.1);
  run::Coverage coverage;
  moment.player->note_coverage(coverage);
  CHECK(coverage.features.contains(feature));
  CHECK_FALSE(coverage.features.contains("ik"));
  Names firsts;
  for (const trace::Slot& slot : moment.frame.slots)
    firsts.push_back(moment.suspects({"slot", slot.name, part}).at(0));
  CHECK_THAT(firsts, Catch::Matchers::VectorContains(feature));
}

TEST_CASE("an event's first suspect is the nesting, only where there is any") {
  CHECK(Moment("nested", "", 0.1).suspects({"event", "", "fadeIn"}).at(0) == "nested");
  CHECK(Moment("rotate", "", 0.1).suspects({"event", "", "fadeIn"}) == Names{"fade-event"});
}

}  // namespace rigproof::formats
