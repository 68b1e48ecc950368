#include "rigproof/asset.h"
#include "rigproof/support/files.h"
#include "testing.h"

namespace rigproof {
namespace {

using testing::has;

std::string fixture_bytes(const std::string& path) {
  return read_file(testing::fixture(path));
}

}  // namespace

TEST_CASE("loading: the content tells the format, whatever the name") {
  const auto [path, format] =
      GENERATE(table<std::string, std::string>({{"dragonbones/hero/hero_ske.json", "dragonbones"},
                                                {"dragonbones/binary/binary_ske.dbbin", "dragonbones"},
                                                {"spriter/robot/robot.scml", "spriter"},
                                                {"spriter/robot/robot.scon", "spriter"},
                                                {"openbone/ik/ik.obone", "openbone"}}));
  const std::string bytes = fixture_bytes(path);
  const testing::ScratchFolder folder;
  for (const char* name : {"rig", "a_ske.json", "a.scon", "a.obone", "a.xml"}) {
    INFO(path << " as " << name);
    CHECK(Asset::parse({name, bytes}).contents().format == format);
    CHECK(Asset::load(folder.write(name, bytes)).contents().format == format);
  }
}

TEST_CASE("loading: a skeleton finds atlases that are not named after it") {
  const testing::ScratchFolder folder;
  const auto skeleton = folder.write("Robot.json", fixture_bytes("dragonbones/hero/hero_ske.json"));
  CHECK(Asset::load(skeleton).report().lacks_all_regions);
  const auto atlas = folder.write("texture.json", fixture_bytes("dragonbones/hero/hero_tex.json"));
  const Asset asset = Asset::load(skeleton);
  CHECK(asset.report().atlases == std::vector{atlas});
  CHECK_FALSE(asset.report().lacks_all_regions);
  CHECK(asset.contents().warnings.empty());
}

TEST_CASE("loading: a file that cannot be played is told what it is") {
  const auto row = GENERATE(table<std::string, std::string>(
      {{R"(<dragonBones version="3.0"><armature/></dragonBones>)", "export it as JSON with data version 5.5"},
       {R"({"skeleton": {"spine": "3.8"}, "bones": []})", "is in Spine's format"},
       {"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"},
       {R"({"levels": []})", "is not a supported asset (dragonbones, spriter, openbone)"}}));
  const std::string& content = std::get<0>(row);
  const std::string& message = std::get<1>(row);
  const testing::ScratchFolder folder;
  CHECK_THAT(testing::error_of([&] { Asset::load(folder.write("a.json", content)); }), has(message));
  CHECK_THAT(testing::error_of([&] { Asset::parse({"a.json", content}); }), has(message));
}

TEST_CASE("loading: content that is not read is in the report and among the warnings") {
  const Asset asset = Asset::parse({"six", R"({"version": "6.0", "compatibleVersion": "5.5",
      "armature": [{"name": "rig", "physics": [{"name": "tail"}]}]})"});
  CHECK_THAT(asset.report().unread.at(0), has(R"(physics constraint "tail")"));
  CHECK_THAT(asset.contents().warnings.at(0), has(R"(physics constraint "tail")"));
}

}  // namespace rigproof
