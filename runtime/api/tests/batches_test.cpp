#include <algorithm>

#include "fixture_files.h"
#include "rigproof/dragonbones/rig.h"
#include "rigproof/instance.h"

namespace rigproof {
namespace {

/// Four cards of 10 by 10, 20 apart. The second is transparent, and the fourth is added.
Asset cards() {
  const Source atlas{"atlas", R"({"imagePath": "texture.png", "width": 20, "height": 10,
      "SubTexture": [{"name": "card", "width": 10, "height": 10}]})"};
  return Asset::parse(
      {"cards", R"({"version": "5.5", "armature": [{"name": "cards", "bone": [{"name": "root"}],
      "slot": [{"name": "a", "parent": "root", "color": {"gM": 50, "bO": 51}},
               {"name": "b", "parent": "root", "color": {"aM": 0}},
               {"name": "c", "parent": "root"}, {"name": "d", "parent": "root", "blendMode": "add"}],
      "skin": [{"slot": [{"name": "a", "display": [{"name": "card"}]},
                         {"name": "b", "display": [{"name": "card", "transform": {"x": -20}}]},
                         {"name": "c", "display": [{"name": "card", "transform": {"x": 20}}]},
                         {"name": "d", "display": [{"name": "card", "transform": {"x": 40}}]}]}],
      "animation": [{"name": "still", "duration": 24}]}]})"},
      {&atlas, 1});
}

std::vector<std::int32_t> textures_drawn(Instance& rig) {
  rig.advance(0);
  std::vector<std::int32_t> textures;
  for (const Batch& batch : rig.batches().batches) textures.push_back(batch.texture);
  return textures;
}

Instance playing_first(const Asset& asset) {
  Instance rig(asset);
  if (!rig.rig().animations.empty()) rig.play(rig.rig().animations[0].name);
  rig.advance(0.2);
  return rig;
}

}  // namespace

TEST_CASE("neighbours share a batch, and what is transparent is left out") {
  const Instance rig = playing_first(cards());
  const auto [vertices, indices, batches, bounds] = rig.batches();
  REQUIRE(batches.size() == 2);
  CHECK((batches[0].index_count == 12 && batches[0].blend == BlendMode::normal && batches[0].texture == 0));
  CHECK((batches[1].first_index == 12 && batches[1].blend == BlendMode::add && batches[1].first_item == 3));
  CHECK(bounds == Extent{{-5, -5}, {45, 5}});
  CHECK(vertices.size() == 12);
  CHECK(vertices[0].color == std::array<float, 4>{1, 0.5F, 1, 1});
  CHECK(vertices[0].color_offset[2] == Approx(0.2));
  const BatchVertex& corner = vertices[indices[8]];
  CHECK(std::array{corner.x, corner.y, corner.u, corner.v} == std::array<float, 4>{25, 5, 0.5F, 1});
}

TEST_CASE("what is not at a finite place is left out") {
  Instance rig(cards());
  rig.set_placement({.scale = {1e300, 1}});
  rig.advance(0);
  CHECK((rig.batches().batches.empty() && !rig.batches().bounds));
}

TEST_CASE("textures of one name from two files, and the game's own, have indices of their own") {
  const Asset own = cards();
  const Asset other = cards();
  Instance rig(own);
  auto& slots = *rig.as<dragonbones::Rig>();
  CHECK_FALSE(rig.first_texture(other));
  slots.attach("a", dragonbones::OwnAttachment{"texture.png", {0, 0, 1, 1}});
  CHECK(textures_drawn(rig) == std::vector{1, 0, 0});
  slots.replace_display("c", {*other.as<dragonbones::Asset>()}, "card");
  CHECK(textures_drawn(rig) == std::vector{1, 2, 0});
  CHECK((rig.first_texture(own) == 0U && rig.first_texture(other) == 2U && rig.textures().size() == 3));

  slots.nest_from("d", {*other.as<dragonbones::Asset>()});
  rig.advance(0);
  Instance guest = rig.nested("d").value();
  CHECK(guest.parent("root") == std::nullopt);
  CHECK(textures_drawn(guest) == textures_drawn(rig));
  CHECK(textures_drawn(rig).back() == 2);
}

TEST_CASE("animations from another file can be steered") {
  Instance rig(cards());
  const Asset other = Asset::parse({"other", R"({"version": "5.5", "armature": [{"name": "other",
      "bone": [{"name": "root"}], "animation": [{"name": "slide", "duration": 48,
      "bone": [{"name": "root", "translateFrame": [{"duration": 48, "x": 3}]}]}]}]})"});
  rig.as<dragonbones::Rig>()->replace_animations({*other.as<dragonbones::Asset>()});
  CHECK(rig.rig().animations.at(0).name == "slide");
  rig.play("slide");
  rig.seek(1.5, "slide");
  rig.advance(0);
  CHECK(rig.playback("slide").value().time == Approx(1.5));
}

TEST_CASE("OpenBone's masks, text and particles are in the batches") {
  const auto has_batch = [](const std::string& feature, auto test) {
    const Instance rig =
        playing_first(Asset::load(testing::fixture("openbone/" + feature + "/" + feature + ".obone")));
    return std::ranges::any_of(rig.batches().batches, test);
  };
  CHECK(has_batch("clipping", [](const Batch& batch) { return batch.mask_index_count > 0; }));
  CHECK(has_batch("text", [](const Batch& batch) { return batch.index_count == 0; }));
  CHECK(has_batch("particles", [](const Batch& batch) { return batch.texture == dot_texture; }));
}

TEST_CASE("in every fixture, a batch starts with the first triangle of its item") {
  const auto [format, ending] = GENERATE(table<const char*, const char*>(
      {{"dragonbones", "_ske.json"}, {"spriter", ".scml"}, {"openbone", ".obone"}}));
  std::size_t compared = 0;
  for (const auto& file : testing::files_ending(testing::fixture(format), ending)) {
    INFO(file);
    const Instance rig = playing_first(Asset::load(file));
    const BatchList list = rig.batches();
    CHECK(
        std::ranges::all_of(list.indices, [&](std::uint32_t index) { return index < list.vertices.size(); }));
    for (const Batch& batch : list.batches) {
      if (batch.texture < 0) continue;
      const DrawItem& item = rig.draw_list()[batch.first_item];
      const BatchVertex& vertex = list.vertices[list.indices[batch.first_index]];
      CHECK(rig.textures()[batch.texture].name == item.texture);
      CHECK(vertex.y == static_cast<float>(item.vertices[2 * item.indices[0] + 1]));
      ++compared;
    }
  }
  CHECK(compared > 10);
}

}  // namespace rigproof
