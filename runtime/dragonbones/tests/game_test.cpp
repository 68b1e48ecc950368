#include <cmath>

#include "counting_new.h"
#include "rigs.h"

// What games do with a rig, without the reference's defects. Scenarios check the same calls against it.
namespace rigproof::dragonbones::tests {
namespace {

Asset wardrobe_asset(const LoadOptions& options = {}) {
  const auto folder = testing::fixture("dragonbones/game-outfit");
  return Asset::load_scaled(folder / "wardrobe_ske.json", {folder / "wardrobe_tex.json"}, options);
}

/// The textures and vertices of all that the rig draws, once it has been posed.
std::vector<std::pair<std::string, std::vector<double>>> picture_of(Rig& rig) {
  rig.pose();
  std::vector<std::pair<std::string, std::vector<double>>> items;
  for (const DrawItem& item : rig.draw_list()) items.emplace_back(item.texture, list_of(item.vertices));
  return items;
}

}  // namespace

TEST_CASE("an offset adds to the animation, replaces it, or does nothing") {
  Rig rig(slider());
  rig.play("parked");
  const auto x_with = [&](OffsetMode mode) {
    rig.set_offset("b", {.position = {5, 0}, .mode = mode});
    rig.pose();
    return rig.bone("b").x;
  };
  CHECK(x_with(OffsetMode::additive) == 45);
  CHECK(x_with(OffsetMode::override) == 5);
  CHECK(x_with(OffsetMode::none) == 40);
  CHECK(rig.offset("b").mode == OffsetMode::none);
  CHECK_THAT(error_of([&] { rig.set_offset("b", {.rotation = NAN}); }), has("finite"));
}

TEST_CASE("a rig keeps its donor alive, and no other rig of the asset changes") {
  const Asset asset = fixture_asset("game-outfit");
  Rig rig(asset);
  Rig other(asset);
  const auto before = picture_of(other);
  rig.replace_skin({wardrobe_asset()});
  const auto dressed = picture_of(rig);
  CHECK(dressed.front().first == "wardrobe_tex.png");
  CHECK(dressed.back().first == "wardrobe_tex.png");
  CHECK(rig.nested("charm")->asset().rigs().front() == "knight");
  CHECK(picture_of(other) == before);
  rig.set_skin("default");
  CHECK(picture_of(rig) == before);
}

TEST_CASE("a slot's own display can be put back, and an overriding skin empties a slot at once") {
  const Asset asset = fixture_asset("game-outfit");
  Rig rig(asset);
  const auto before = picture_of(rig);
  rig.replace_display("item", {wardrobe_asset()}, "sword", {.from_slot = "weapon"});
  CHECK(picture_of(rig) != before);
  CHECK(rig.slot("item").display == "sword");
  rig.replace_display("item", {asset}, "green");
  CHECK(picture_of(rig) == before);
  rig.replace_skin({wardrobe_asset()}, "default", {.clear_others = true});
  CHECK(picture_of(rig).size() == before.size() - 1);
}

TEST_CASE("a bad name or a donor that does not fit is an error, and changes nothing") {
  Rig rig(asset_of(
      R"("bone": [{"name": "b"}], "slot": [{"name": "body", "parent": "b"}, {"name": "cape", "parent": "b"}],
    "skin": [{"slot": [{"name": "body", "display": [{"name": "a"}]}]}], "animation": [{"name": "idle"}])"));
  const auto before = picture_of(rig);
  const Donor knight{wardrobe_asset()};
  CHECK_THAT(error_of([&] { rig.replace_skin(knight); }),
             has(R"(the mesh "cloak" is bound to the bone "arm")"));
  CHECK_THAT(error_of([&] { rig.replace_skin({knight.asset, "gem"}); }), has("dresses no slot"));
  CHECK_THAT(error_of([&] { rig.replace_skin({knight.asset, "knigt"}); }), has("knight"));
  CHECK_THAT(error_of([&] { rig.replace_skin(knight, "default", {.exclude = {"cap"}}); }), has("cape"));
  CHECK_THAT(error_of([&] { rig.replace_skin({wardrobe_asset({.scale = 2})}); }), has("scale 2"));
  CHECK_THAT(error_of([&] { rig.replace_display("body", knight, "axe"); }), has("red"));
  CHECK_THAT(error_of([&] { rig.replace_display("cape", knight, "cloak"); }), has("0 displays"));
  CHECK_THAT(error_of([&] { rig.replace_displays("body", knight, "cape"); }), has("lacks"));
  CHECK_THAT(error_of([&] { rig.replace_animations(knight); }), has("no bone in common"));
  CHECK(picture_of(rig) == before);
  CHECK(rig.animations().size() == 1);
}

TEST_CASE("animations come from a rig without a skin, and what runs goes on") {
  Rig rig(asset_of(
      R"("bone": [{"name": "other"}, {"name": "b"}], "animation": [{"name": "own", "duration": 10}])"));
  const Playback own = rig.play("own");
  rig.replace_animations({slider()});
  CHECK(rig.playback("own").animation() == own.animation());
  CHECK_THAT(error_of([&] { rig.play("own"); }), has("parked"));
  rig.play("out");
  rig.advance(0.25);
  CHECK(rig.bone("b").x == near(25));
}

TEST_CASE("a blend node's child is not the game's run of that animation") {
  Rig rig(fixture_asset("blend-1d"));
  rig.play("aim");
  CHECK_FALSE(rig.playback("left"));
  CHECK(rig.any_playback("left"));
  rig.fade_in("left", {.layer = 1});
  CHECK(rig.playback("left").layer() == 1);
  CHECK_FALSE(rig.playback("left", 0));
}

TEST_CASE("an asset tells its bones, bounds and user data, at its scale") {
  const std::string file =
      file_of(R"({"name": "rig", "aabb": {"x": -4, "width": 10}, "canvas": {"width": 8, "color": 255},
    "userData": {"hp": 3}, "bone": [{"name": "tip", "parent": "base", "length": 6}, {"name": "base"}]})");
  const ArmatureInfo info = Asset::parse_scaled({"test.json", file}, {}, {.scale = 0.5}).info("rig");
  CHECK(info.bones[1].name == "tip");
  CHECK(info.bones[1].parent == 0U);
  CHECK(info.bones[1].length == 3);
  CHECK(info.bounds == Area{-2, 0, 5, 0});
  CHECK(info.canvas == Area{0, 0, 4, 0});
  CHECK(info.background == 255U);
  CHECK(info.user_data == R"({"hp":3})");
  CHECK_THAT(error_of([&] {
               (void)Asset::parse_scaled({"test.json", file}, {}, {.scale = 0});
             }),
             has("scale"));
}

TEST_CASE("a dressed rig that is aimed in every frame allocates nothing") {
  Rig rig(fixture_asset("game-outfit"));
  rig.replace_skin({wardrobe_asset()});
  rig.replace_animations({fixture_asset("game-playing")});
  rig.attach("item", OwnAttachment{"label.png", {0, 0, 4, 4}});
  rig.play("swing").remove_from_mask("hand");
  const auto frames = [&] {
    for (int frame = 0; frame < 50; ++frame) {
      rig.set_offset("arm", {.rotation = frame * 0.1});
      rig.set_slot_visible("body", frame % 2 == 0);
      rig.advance(1.0 / 32);
      (void)rig.draw_list();
    }
  };
  frames();
  CHECK(testing::allocations_in(frames) == 0);
}

}  // namespace rigproof::dragonbones::tests
