// Aiming, dressing and batches. The example for Python plays the other steps, against the reference.
#include <algorithm>

#include "handles.h"

namespace rigproof::c_tests {
namespace {

const char* const ranger = "dragonbones/scene/ranger_ske.json";
const char* const armoury = "dragonbones/scene/armoury_ske.json";

const rigproof_batch_list& batches_of(const InstanceHandle& rig) {
  const rigproof_batch_list* batches = nullptr;
  ok(rigproof_advance(rig.get(), 0.01));
  ok(rigproof_get_batches(rig.get(), &batches));
  return *batches;
}

}  // namespace

TEST_CASE("bones are named, have parents, and take offsets") {
  const auto [file, bone, parent] = GENERATE(table<const char*, const char*, const char*>(
      {{ranger, "hand", "arm"}, {"spriter/bone-offset/bone-offset.scml", "hand", "arm"}}));
  const InstanceHandle rig = instantiate(load(file));
  const char* const* names = nullptr;
  size_t count = 0;
  ok(rigproof_get_bone_names(rig.get(), &names, &count));
  CHECK(std::count(names, names + count, std::string_view(bone)) == 1);
  const char* above = nullptr;
  ok(rigproof_get_parent(rig.get(), names[0], &above));
  CHECK(above == nullptr);
  ok(rigproof_get_parent(rig.get(), bone, &above));
  CHECK(above == std::string_view(parent));
  ok(rigproof_get_slot_names(rig.get(), &names, &count));
  CHECK(count > 0);

  rigproof_offset offset = RIGPROOF_NO_OFFSET;
  offset.x = 7;
  offset.mode = RIGPROOF_OFFSET_OVERRIDE;
  ok(rigproof_set_offset(rig.get(), bone, &offset));
  ok(rigproof_advance(rig.get(), 0.01));
  double matrix[6];
  ok(rigproof_get_bone_matrix(rig.get(), bone, matrix));
  CHECK((matrix[4] == 7 && matrix[5] == 0));

  offset.mode = 256;
  CHECK(rigproof_set_offset(rig.get(), bone, &offset) == RIGPROOF_BAD_CALL);
  ok(rigproof_get_offset(rig.get(), bone, &offset));
  CHECK((offset.x == 7 && offset.mode == RIGPROOF_OFFSET_OVERRIDE));
  ok(rigproof_set_offset(rig.get(), bone, nullptr));
  ok(rigproof_get_offset(rig.get(), bone, &offset));
  CHECK((offset.x == 0 && offset.scale_x == 1));
}

TEST_CASE("a weapon from a second file is a batch of its own, and outlives that file's handle") {
  const InstanceHandle rig = instantiate(load(ranger));
  CHECK(batches_of(rig).batch_count == 1);
  {
    const AssetHandle donor = load(armoury);
    int32_t first = 0;
    ok(rigproof_get_first_texture(rig.get(), donor.get(), &first));
    CHECK(first == -1);
    ok(rigproof_replace_display(rig.get(), "weapon", -1, donor.get(), "rack", nullptr, "rifle"));
    ok(rigproof_get_first_texture(rig.get(), donor.get(), &first));
    CHECK(first == 1);
  }
  const rigproof_batch_list& drawn = batches_of(rig);
  REQUIRE(drawn.batch_count == 3);
  const rigproof_batch& weapon = *drawn.batches[1];
  CHECK((weapon.texture_index == 1 && weapon.index_count == 6));
  const rigproof_draw_item& item = *list(rigproof_get_draw_list, rig)[weapon.first_item];
  CHECK((item.name == "weapon"sv && item.texture == "armoury_tex.png"sv && item.texture_index == 1));
  const rigproof_vertex& corner = drawn.vertices[drawn.indices[weapon.first_index]];
  CHECK((corner.x == Approx(item.vertices[0]) && corner.v == Approx(item.uvs[1]) && corner.color[3] == 1));
  CHECK(drawn.bounds[2] == Approx(item.vertices[2]));
  CHECK(list(rigproof_get_textures, rig)[1]->name == "armoury_tex.png"sv);
}

TEST_CASE("a donor of another format, or an unknown name in one, changes nothing") {
  const InstanceHandle rig = instantiate(load(ranger));
  const std::vector<double> before = drawn_vertices(rig);
  CHECK(rigproof_replace_skin(rig.get(), load(robot).get(), nullptr, nullptr, nullptr, 0, 0) ==
        RIGPROOF_BAD_CALL);
  CHECK_THAT(rigproof_last_error(), has("not Spriter"));
  CHECK(rigproof_replace_skin(rig.get(), load(armoury).get(), "knigt", nullptr, nullptr, 0, 0) ==
        RIGPROOF_BAD_CALL);
  CHECK_THAT(rigproof_last_error(), has("knight"));
  ok(rigproof_advance(rig.get(), 0.01));
  CHECK(drawn_vertices(rig) == before);
  CHECK(rigproof_replace_skin(instantiate(load(robot)).get(), load(armoury).get(), nullptr, nullptr, nullptr,
                              0, 0) == RIGPROOF_UNSUPPORTED);
}

TEST_CASE("an armature is described, and loads at a scale") {
  rigproof_load_options options;
  ok(rigproof_load_options_init(&options, sizeof options));
  options.scale = 2;
  rigproof_asset* loaded = nullptr;
  CHECK(rigproof_asset_load(testing::fixture(robot).string().c_str(), nullptr, 0, &options, &loaded) ==
        RIGPROOF_UNSUPPORTED);
  ok(rigproof_asset_load(testing::fixture(ranger).string().c_str(), nullptr, 0, &options, &loaded));
  const AssetHandle doubled{loaded, rigproof_asset_free};
  CHECK(drawn_vertices(instantiate(doubled))[0] == Approx(2 * drawn_vertices(instantiate(load(ranger)))[0]));

  const rigproof_armature_info& armature = *info_of(doubled).rigs[0]->armature;
  CHECK((armature.bones[0]->parent == -1 && armature.bones[1]->parent == 0));
  CHECK((armature.slots[0]->bone == "root"sv && armature.slots[0]->displays[0] == "ranger/legs"sv));
  CHECK(armature.default_animation == "idle"sv);
  CHECK(info_of(load(robot)).rigs[0]->armature == nullptr);
}

}  // namespace rigproof::c_tests
