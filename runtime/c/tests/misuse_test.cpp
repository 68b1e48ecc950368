#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <thread>
#include <type_traits>

#include "handles.h"

namespace rigproof::c_tests {
namespace {

template <class Visit>
void for_each_call_on_an_instance(Visit visit) {
  const auto each = [&](auto... functions) { (visit(functions), ...); };
  each(rigproof_set_listener, rigproof_advance, rigproof_play, rigproof_fade, rigproof_queue,
       rigproof_set_speed, rigproof_set_weight, rigproof_seek, rigproof_set_paused, rigproof_stop,
       rigproof_fade_out, rigproof_set_parameter, rigproof_set_track_speed, rigproof_set_track_weight,
       rigproof_stop_track, rigproof_set_flip, rigproof_set_placement, rigproof_set_skin,
       rigproof_set_character_map, rigproof_set_display, rigproof_nest, rigproof_open_nested,
       rigproof_set_text, rigproof_set_emitting, rigproof_emit_particles, rigproof_reset_physics,
       rigproof_start_machine, rigproof_set_input_flag, rigproof_set_input_number, rigproof_set_input_text,
       rigproof_fire, rigproof_pointer, rigproof_clear_overrides, rigproof_play_sound, rigproof_stop_sound,
       rigproof_fade_sound, rigproof_set_muted, rigproof_get_muted, rigproof_get_draw_list,
       rigproof_get_bones, rigproof_get_bone_matrix, rigproof_get_points, rigproof_get_boxes,
       rigproof_get_variables, rigproof_get_tags, rigproof_get_states, rigproof_get_input,
       rigproof_get_playback, rigproof_get_track, rigproof_get_id, rigproof_hit_point, rigproof_hit_segment,
       rigproof_hit_slot, rigproof_play_default, rigproof_play_from, rigproof_stop_at, rigproof_reset,
       rigproof_steer, rigproof_set_mask, rigproof_set_offset, rigproof_get_offset, rigproof_set_bone_visible,
       rigproof_get_bone_visible, rigproof_set_slot_visible, rigproof_set_display_controller, rigproof_attach,
       rigproof_set_inherit_animation, rigproof_replace_display, rigproof_replace_displays,
       rigproof_replace_skin, rigproof_replace_animations, rigproof_nest_from, rigproof_get_batches,
       rigproof_get_textures, rigproof_get_first_texture, rigproof_get_rig, rigproof_get_bone_names,
       rigproof_get_slot_names, rigproof_get_parent, rigproof_get_slot, rigproof_get_run,
       rigproof_hit_slot_segment);
}

/// What to pass for each type of parameter. Other pointers are NULL.
struct Filling {
  const char* text = nullptr;
  double number = 0;
  std::int32_t whole = 0;

  template <class T>
  [[nodiscard]] T as() const {
    if constexpr (std::is_same_v<T, const char*>) {
      return text;
    } else if constexpr (std::is_same_v<T, double>) {
      return number;
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(whole);
    } else {
      return nullptr;
    }
  }

  template <class... Rest>
  rigproof_status call(rigproof_status (*function)(rigproof_instance*, Rest...),
                       rigproof_instance* instance) const {
    return function(instance, as<Rest>()...);
  }
};

template <class... Rest>
constexpr bool takes_a_double(rigproof_status (*)(rigproof_instance*, Rest...)) {
  return (std::is_same_v<Rest, double> || ...);
}

}  // namespace

TEST_CASE("every call refuses NULL and an asset in place of an instance") {
  const AssetHandle asset = load(hero);
  for_each_call_on_an_instance([&](auto function) {
    CHECK(Filling().call(function, nullptr) == RIGPROOF_BAD_CALL);
    CHECK_THAT(rigproof_last_error(), has("`instance` is NULL"));
    CHECK(Filling().call(function, reinterpret_cast<rigproof_instance*>(asset.get())) == RIGPROOF_BAD_CALL);
    CHECK_THAT(rigproof_last_error(), has("not an instance"));
  });
  rigproof_instance_free(nullptr);
  rigproof_asset_free(nullptr);
  rigproof_instance_free(reinterpret_cast<rigproof_instance*>(asset.get()));
  CHECK(info_of(asset).rig_count > 0);
}

TEST_CASE("no mix of NULL, unknown names and wild numbers does harm") {
  const AssetHandle asset = load(GENERATE(as<std::string>(), hero, robot, "openbone/audio/audio.obone"));
  const char* known = info_of(asset).rigs[0]->animations[0]->name;
  for (const char* text : {static_cast<const char*>(nullptr), "", "no such \xFF", known}) {
    for (const auto& [number, whole] : {std::pair(0.0, 0),
                                        {-1, -2},
                                        {1e300, INT32_MAX},
                                        {-1e300, INT32_MIN},
                                        {std::nan(""), 1},
                                        {HUGE_VAL, 1}}) {
      const Filling filling{text, number, whole};
      const InstanceHandle rig = instantiate(asset);
      REQUIRE(rigproof_play(rig.get(), known, 0) == RIGPROOF_OK);
      for_each_call_on_an_instance([&](auto function) {
        const rigproof_status status = filling.call(function, rig.get());
        INFO(rigproof_last_error());
        CHECK((status == RIGPROOF_OK || status == RIGPROOF_BAD_CALL || status == RIGPROOF_UNSUPPORTED));
        if (takes_a_double(function) && !std::isfinite(filling.number)) CHECK(status != RIGPROOF_OK);
      });
      CHECK(rigproof_advance(rig.get(), 0.1) == RIGPROOF_OK);
    }
  }
}

TEST_CASE("loading refuses wrong arguments, and empties its output") {
  const std::string path = testing::fixture(hero).string();
  const char* no_atlas = nullptr;
  const rigproof_source no_bytes{"x", nullptr, 5};
  const AssetHandle other = load(hero);
  rigproof_asset* asset = other.get();
  CHECK(rigproof_asset_load(nullptr, nullptr, 0, nullptr, &asset) == RIGPROOF_BAD_CALL);
  CHECK(asset == nullptr);
  CHECK(rigproof_asset_load(path.c_str(), nullptr, 0, nullptr, nullptr) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_asset_load(path.c_str(), nullptr, 1, nullptr, &asset) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_asset_load(path.c_str(), &no_atlas, 1, nullptr, &asset) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_asset_parse(nullptr, nullptr, 0, nullptr, &asset) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_asset_parse(&no_bytes, nullptr, 0, nullptr, &asset) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_asset_get_info(other.get(), nullptr) == RIGPROOF_BAD_CALL);
  rigproof_instance* instance = nullptr;
  CHECK(rigproof_instance_create(nullptr, nullptr, &instance) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_instance_create(other.get(), nullptr, nullptr) == RIGPROOF_BAD_CALL);
}

TEST_CASE("an unknown rig is refused by name") {
  const AssetHandle asset = load(GENERATE(as<std::string>(), hero, robot, "openbone/audio/audio.obone"));
  rigproof_instance* instance = nullptr;
  CHECK(rigproof_instance_create(asset.get(), "nobody", &instance) == RIGPROOF_BAD_CALL);
  CHECK_THAT(rigproof_last_error(), has("rigproof_instance_create: ") && has("nobody"));
}

TEST_CASE("a broken file is named, whichever format it is taken for") {
  const std::string bytes = GENERATE(as<std::string>(), "", "{", "[1]", "{}", "<html/>", "DBDT", "OBNB");
  rigproof_load_options options;
  REQUIRE(rigproof_load_options_init(&options, sizeof options) == RIGPROOF_OK);
  for (options.format = RIGPROOF_FORMAT_AUTO; options.format <= RIGPROOF_OPENBONE; ++options.format) {
    const rigproof_source source{"broken.bin", bytes.data(), bytes.size()};
    rigproof_asset* asset = nullptr;
    CHECK(rigproof_asset_parse(&source, nullptr, 0, &options, &asset) == RIGPROOF_BAD_ASSET);
    CHECK_THAT(rigproof_last_error(), has("broken.bin"));
  }
  rigproof_asset* asset = nullptr;
  CHECK(rigproof_asset_load("no-such-file", nullptr, 0, &options, &asset) == RIGPROOF_BAD_CALL);
  CHECK_THAT(rigproof_last_error(), has("no format 4"));
  CHECK(rigproof_asset_load("no-such-file", nullptr, 0, nullptr, &asset) == RIGPROOF_BAD_ASSET);
}

TEST_CASE("what a format lacks is unsupported, not ignored") {
  const InstanceHandle rig = instantiate(load("openbone/audio/audio.obone"));
  rigproof_play_options options;
  REQUIRE(rigproof_play_options_init(&options, sizeof options) == RIGPROOF_OK);
  options.additive = 1;
  CHECK(rigproof_fade(rig.get(), "work", &options) == RIGPROOF_UNSUPPORTED);
  CHECK_THAT(rigproof_last_error(), has("OpenBone has no `additive`"));
  CHECK(rigproof_fade_out(rig.get(), "work", 1, 0) == RIGPROOF_UNSUPPORTED);
  CHECK(rigproof_set_character_map(rig.get(), "any", 1) == RIGPROOF_UNSUPPORTED);
  CHECK(rigproof_status_text(RIGPROOF_UNSUPPORTED) == "unsupported"sv);
  CHECK(rigproof_status_text(-1) == "unknown status"sv);
}

TEST_CASE("an exception from a listener stops at the boundary") {
  const InstanceHandle rig = instantiate(load(hero));
  const rigproof_listener thrower = [](const rigproof_event*, void*) { throw std::logic_error("my fault"); };
  REQUIRE(rigproof_set_listener(rig.get(), thrower, nullptr) == RIGPROOF_OK);
  REQUIRE(rigproof_play(rig.get(), "walk", 0) == RIGPROOF_OK);
  CHECK(rigproof_advance(rig.get(), 0.1) == RIGPROOF_INTERNAL_ERROR);
  CHECK_THAT(rigproof_last_error(), has("my fault"));
  REQUIRE(rigproof_set_listener(rig.get(), nullptr, nullptr) == RIGPROOF_OK);
  CHECK(rigproof_advance(rig.get(), 0.1) == RIGPROOF_OK);
}

TEST_CASE("each thread has its own error, and a long one is cut between characters") {
  std::string path = GENERATE(as<std::string>(), "", "x");
  while (path.size() < 3000) path += "é";
  rigproof_asset* asset = nullptr;
  REQUIRE(rigproof_asset_load(path.c_str(), nullptr, 0, nullptr, &asset) == RIGPROOF_BAD_ASSET);
  std::string elsewhere = "unread";
  if (rigproof::testing::lacks_threads()) return;
  std::thread([&] { elsewhere = rigproof_last_error(); }).join();
  CHECK(elsewhere.empty());
  CHECK(std::string_view(rigproof_last_error()).ends_with("é..."));
}

}  // namespace rigproof::c_tests
