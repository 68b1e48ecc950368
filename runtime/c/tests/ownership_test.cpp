#include <fstream>
#include <iterator>

#include "handles.h"

namespace rigproof::c_tests {
namespace {

std::string bytes_of(std::string_view fixture) {
  std::ifstream file(testing::fixture(fixture), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

TEST_CASE("an asset from memory plays as from its file, after the bytes and the handle are gone") {
  const auto [file, atlas, format] = GENERATE(table<const char*, const char*, rigproof_format>(
      {{hero, "dragonbones/hero/hero_tex.json", RIGPROOF_DRAGONBONES},
       {"dragonbones/binary/binary_ske.dbbin", "dragonbones/binary/binary_tex.json", RIGPROOF_DRAGONBONES},
       {robot, "spriter/robot/robot-sheet.json", RIGPROOF_SPRITER},
       {"spriter/robot/robot.scon", "spriter/robot/robot-sheet.json", RIGPROOF_SPRITER},
       {"spriter/encodings/utf-16.xml", nullptr, RIGPROOF_SPRITER},
       {"spriter/encodings/windows-1252.scml", nullptr, RIGPROOF_SPRITER},
       {"openbone/binary/binary.obone", nullptr, RIGPROOF_OPENBONE},
       {"openbone/binary/binary.obonb", nullptr, RIGPROOF_OPENBONE}}));
  const AssetHandle from_file = load(file);
  CHECK(info_of(from_file).format == format);
  CHECK(rigproof_has_format(format) == 1);

  const InstanceHandle orphan = [](const char* main_file, const char* atlas_file) {
    const std::string main = bytes_of(main_file);
    const std::string sheet = atlas_file != nullptr ? bytes_of(atlas_file) : "";
    const rigproof_source sources[] = {{nullptr, main.data(), main.size()},
                                       {atlas_file, sheet.data(), sheet.size()}};
    rigproof_asset* asset = nullptr;
    ok(rigproof_asset_parse(&sources[0], &sources[1], atlas_file != nullptr ? 1 : 0, nullptr, &asset));
    return instantiate({asset, rigproof_asset_free});
  }(file, atlas);
  const InstanceHandle twin = instantiate(from_file);
  for (rigproof_instance* rig : {orphan.get(), twin.get()}) {
    ok(rigproof_play(rig, info_of(from_file).rigs[0]->animations[0]->name, 0));
    ok(rigproof_advance(rig, 0.1));
  }
  CHECK_FALSE(drawn_vertices(orphan).empty());
  CHECK(drawn_vertices(orphan) == drawn_vertices(twin));
  for (const rigproof_draw_item* item : list(rigproof_get_draw_list, orphan)) {
    if (item->texture_index < 0) continue;
    CHECK(std::string_view(item->texture) == info_of(from_file).textures[item->texture_index]->name);
  }
}

TEST_CASE("a listener may free its instance, but not advance it") {
  const AssetHandle asset =
      load(GENERATE(as<std::string>(), hero, "spriter/events/events.scml", "openbone/events/events.obone"));
  InstanceHandle rig = instantiate(asset);
  ok(rigproof_play(rig.get(), info_of(asset).rigs[0]->animations[0]->name, 0));
  int heard = 0;
  Hearer hearer = [&](const rigproof_event& event) {
    ++heard;
    const std::string name = event.name;
    CHECK(rigproof_advance(rig.get(), 1) == RIGPROOF_BAD_CALL);
    rig.reset();
    CHECK(name == event.name);
  };
  listen(rig, hearer);
  ok(rigproof_advance(rig.get(), 2));
  CHECK(heard == 1);
}

TEST_CASE("a handle on a nested rig has its own listener, and outlives the root's") {
  InstanceHandle root = instantiate(load("dragonbones/nested/nested_ske.json"), "arm");
  const auto open_hand = [&] {
    rigproof_instance* opened = nullptr;
    ok(rigproof_open_nested(root.get(), "hand", &opened));
    REQUIRE(opened != nullptr);
    return InstanceHandle(opened, rigproof_instance_free);
  };
  const InstanceHandle hand = open_hand();
  InstanceHandle brief = open_hand();
  uint64_t id = 0;
  ok(rigproof_get_id(hand.get(), &id));
  int from_hand = 0;
  Hearer counter = [&](const rigproof_event& event) { from_hand += event.source == id ? 1 : 0; };
  Hearer quitter = [&](const rigproof_event&) { brief.reset(); };
  listen(hand, counter);
  listen(brief, quitter);
  root.reset();
  ok(rigproof_play(hand.get(), "swing", 0));
  ok(rigproof_advance(hand.get(), 0.1));
  CHECK(from_hand > 0);
  CHECK(brief == nullptr);
}

TEST_CASE("an answer outlives other questions") {
  const InstanceHandle rig = instantiate(load(hero));
  const auto items = list(rigproof_get_draw_list, rig);
  const std::string first = items.front()->name;
  CHECK_FALSE(list(rigproof_get_bones, rig).empty());
  CHECK(list(rigproof_get_variables, rig).empty());
  CHECK(first == items.front()->name);
}

}  // namespace rigproof::c_tests
