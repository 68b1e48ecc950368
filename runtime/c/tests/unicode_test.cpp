#include <rigproof/rigproof.h>

#include "testing.h"

namespace rigproof::c_tests {

TEST_CASE("a path is UTF-8 on every system, also where the atlas is found from it") {
  const testing::ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path() / u8"腕 é🦴";
  std::filesystem::create_directory(folder);
  std::filesystem::copy_file(testing::fixture("dragonbones/hero/hero_ske.json"), folder / u8"герой_ske.json");
  std::filesystem::copy_file(testing::fixture("dragonbones/hero/hero_tex.json"), folder / u8"герой_tex.json");
  const std::string start = scratch.path().string() + "/腕 é🦴/герой";
  const std::string atlas = start + "_tex.json";
  const char* const named = atlas.c_str();

  rigproof_asset* asset = nullptr;
  for (const std::size_t count : {0, 1}) {
    REQUIRE(rigproof_asset_load((start + "_ske.json").c_str(), count == 0 ? nullptr : &named, count, nullptr,
                                &asset) == RIGPROOF_OK);
    const rigproof_asset_info* info = nullptr;
    REQUIRE(rigproof_asset_get_info(asset, &info) == RIGPROOF_OK);
    CHECK(info->texture_count == 1);
    rigproof_asset_free(asset);
  }
  CHECK(rigproof_asset_load((start + ".json").c_str(), nullptr, 0, nullptr, &asset) == RIGPROOF_BAD_ASSET);
  CHECK_THAT(rigproof_last_error(), testing::has("герой.json: cannot be read"));
}

TEST_CASE("a Spriter project finds its atlases in a folder of any name") {
  const testing::ScratchFolder scratch;
  std::filesystem::copy(testing::fixture("spriter/pixels-atlas"), scratch.path() / u8"腕 é🦴");
  const std::string project = scratch.path().string() + "/腕 é🦴/pixels-atlas.scml";
  rigproof_asset* asset = nullptr;
  REQUIRE(rigproof_asset_load(project.c_str(), nullptr, 0, nullptr, &asset) == RIGPROOF_OK);
  const rigproof_asset_info* info = nullptr;
  REQUIRE(rigproof_asset_get_info(asset, &info) == RIGPROOF_OK);
  REQUIRE(info->texture_count == 2);
  CHECK(std::string(info->textures[0]->name) == "page0.png");
  rigproof_asset_free(asset);
}

}  // namespace rigproof::c_tests
