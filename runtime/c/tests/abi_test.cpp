#include <cstddef>

#include "handles.h"

namespace rigproof::c_tests {

// Where version 1's last member of each struct stands. Whatever moves one breaks released programs.
#define LAST_MEMBER(type, member, offset) \
  static_assert(sizeof(void*) != 8 || offsetof(type, member) == (offset))
LAST_MEMBER(rigproof_source, size, 16);
LAST_MEMBER(rigproof_load_options, script_memory_bytes, 32);
LAST_MEMBER(rigproof_play_options, mask_count, 88);
LAST_MEMBER(rigproof_animation_info, duration, 8);
LAST_MEMBER(rigproof_rig_info, machine_count, 64);
LAST_MEMBER(rigproof_texture_info, wrap_y, 48);
LAST_MEMBER(rigproof_font_info, italic, 24);
LAST_MEMBER(rigproof_audio_info, source, 8);
LAST_MEMBER(rigproof_bus_info, muted, 16);
LAST_MEMBER(rigproof_asset_info, bus_count, 96);
LAST_MEMBER(rigproof_mask, index_count, 32);
LAST_MEMBER(rigproof_stroke, width, 32);
LAST_MEMBER(rigproof_text, outline, 136);
LAST_MEMBER(rigproof_draw_item, text, 184);
LAST_MEMBER(rigproof_bone, nested, 56);
LAST_MEMBER(rigproof_box, shape, 32);
LAST_MEMBER(rigproof_hit, normals, 16);
LAST_MEMBER(rigproof_playback, finished, 16);
LAST_MEMBER(rigproof_value, type, 32);
LAST_MEMBER(rigproof_sound, loop, 64);
LAST_MEMBER(rigproof_event, sound, 120);
// Version 2's.
LAST_MEMBER(rigproof_load_options, common_conventions, 40);
LAST_MEMBER(rigproof_draw_item, v_in_pixels, 196);

TEST_CASE("a newer program's options work until it sets one that the library does not know") {
  CHECK(rigproof_api_version() == RIGPROOF_API_VERSION);
  struct {
    rigproof_play_options known;
    double newer = 7;
  } options;
  const InstanceHandle rig = instantiate(load(hero));
  ok(rigproof_play_options_init(&options.known, sizeof options));
  CHECK((options.known.weight == 1 && options.newer == 0));
  ok(rigproof_fade(rig.get(), "walk", &options.known));
  options.newer = 1;
  CHECK(rigproof_fade(rig.get(), "walk", &options.known) == RIGPROOF_UNSUPPORTED);
}

TEST_CASE("the options of an older program leave the newer ones at their defaults") {
  rigproof_load_options options{};
  ok(rigproof_load_options_init(&options, offsetof(rigproof_load_options, scale)));
  CHECK(options.scale == 0);
  rigproof_asset* asset = nullptr;
  ok(rigproof_asset_load(testing::fixture(hero).string().c_str(), nullptr, 0, &options, &asset));
  CHECK(drawn_vertices(instantiate({asset, rigproof_asset_free})) == drawn_vertices(instantiate(load(hero))));
}

TEST_CASE("options that were never initialised are refused") {
  rigproof_play_options options{};
  CHECK(rigproof_fade(instantiate(load(hero)).get(), "walk", &options) == RIGPROOF_BAD_CALL);
  CHECK_THAT(rigproof_last_error(), has("init"));
  CHECK(rigproof_play_options_init(&options, sizeof(void*)) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_play_options_init(nullptr, sizeof options) == RIGPROOF_BAD_CALL);
}

}  // namespace rigproof::c_tests
