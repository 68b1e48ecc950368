// What an asset holds, as C structs. The asset outlives them, so its strings need no copies.
#include <algorithm>

#include "asset.h"
#include "own.h"

namespace rigproof::c_api {
namespace {

rigproof_rig_info describe_rig(Arena& arena, const RigInfo& from) {
  rigproof_rig_info rig{.name = from.name.c_str()};
  rig.animations = arena.list(from.animations, rig.animation_count, [](const AnimationInfo& animation) {
    return rigproof_animation_info{animation.name.c_str(), animation.duration};
  });
  rig.skins = arena.texts(from.skins, rig.skin_count);
  return rig;
}

void describe_document(Arena& arena, const openbone::Contents& from, rigproof_asset_info& info) {
  info.textures = arena.list(from.textures, info.texture_count, [](const openbone::Texture& one) {
    return rigproof_texture_info{one.id.c_str(),         one.source.c_str(),     one.premultiplied,
                                 one.min_filter.c_str(), one.mag_filter.c_str(), one.wrap_x.c_str(),
                                 one.wrap_y.c_str()};
  });
  info.fonts = arena.list(from.fonts, info.font_count, [](const openbone::Font& font) {
    return rigproof_font_info{font.family.c_str(), font.source.c_str(), font.weight, font.italic};
  });
  info.audio_files = arena.list(from.audio_files, info.audio_file_count, [](const openbone::AudioFile& file) {
    return rigproof_audio_info{file.id.c_str(), file.source.c_str()};
  });
  info.buses = arena.list(from.buses, info.bus_count, [](const openbone::Bus& bus) {
    return rigproof_bus_info{bus.id.c_str(), bus.volume, bus.muted};
  });
}

}  // namespace

AssetHandle::AssetHandle(const Asset& loaded, const rigproof_load_options& options)
    : asset(loaded),
      instance_options{options.common_conventions != 0 ? Conventions::common : Conventions::format,
                       options.script_call_seconds, options.script_load_seconds,
                       options.script_memory_bytes} {
  const Contents& contents = asset.contents();
  info.format =
      static_cast<rigproof_format>(std::ranges::find(format_names, contents.format) - format_names.begin());
  info.y_up = contents.y_up;
  info.warnings = arena_.texts(contents.warnings, info.warning_count);
  info.textures = arena_.list(contents.textures, info.texture_count, [](const TextureInfo& texture) {
    return rigproof_texture_info{
        texture.name.c_str(), texture.source.c_str(), texture.premultiplied, "", "", "", ""};
  });

  std::vector<rigproof_rig_info> rigs;
  for (const RigInfo& rig : contents.rigs) rigs.push_back(describe_rig(arena_, rig));
  if_own<spriter::Asset>(asset, [&](auto& own) {
    auto rig = rigs.begin();
    for (const spriter::EntityInfo& entity : own.entities()) {
      rig->character_maps = arena_.texts(entity.character_maps, rig->character_map_count);
      ++rig;
    }
  });
  if_own<openbone::Asset>(asset, [&](auto& own) {
    rigs[0].machines = arena_.texts(own.contents().machines, rigs[0].machine_count);
    describe_document(arena_, own.contents(), info);
  });
  info.rigs = arena_.list(rigs, info.rig_count, [](const rigproof_rig_info& rig) { return rig; });
}

}  // namespace rigproof::c_api
