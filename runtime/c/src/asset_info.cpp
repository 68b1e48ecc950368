// What an asset holds, as C structs. The asset outlives them, so its strings need no copies.
#include <algorithm>

#include "instance.h"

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

[[maybe_unused]] rigproof_armature_info describe_armature(Arena& arena,
                                                          const dragonbones::ArmatureInfo& from) {
  const auto [x, y, width, height] = from.bounds;
  rigproof_armature_info armature{.bounds = {x, y, width, height},
                                  .background = from.background ? static_cast<int32_t>(*from.background) : -1,
                                  .user_data = arena.text(from.user_data),
                                  .default_animation = arena.text(from.default_animation.value_or("")),
                                  .frame_rate = from.frame_rate};
  if (const auto& area = from.canvas)
    armature.canvas = arena.numbers({area->x, area->y, area->width, area->height});
  armature.bones = arena.list(from.bones, armature.bone_count, [&](const dragonbones::BoneInfo& bone) {
    return rigproof_bone_info{arena.text(bone.name), bone.parent ? static_cast<int32_t>(*bone.parent) : -1,
                              bone.length};
  });
  armature.slots = arena.list(from.slots, armature.slot_count, [&](const dragonbones::SlotInfo& one) {
    rigproof_slot_info slot{arena.text(one.name), arena.text(one.bone)};
    slot.displays = arena.texts(one.displays, slot.display_count);
    return slot;
  });
  return armature;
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

rigproof_texture_info describe_texture(const TextureInfo& from) {
  return {from.name.c_str(), from.source.c_str(), from.premultiplied, "", "", "", ""};
}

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
  info.textures = arena_.list(contents.textures, info.texture_count, describe_texture);

  std::vector<rigproof_rig_info> rigs;
  for (const RigInfo& rig : contents.rigs) rigs.push_back(describe_rig(arena_, rig));
  if_own<dragonbones::Asset>(asset, [&](auto& own) {
    for (rigproof_rig_info& rig : rigs)
      rig.armature = arena_.keep(describe_armature(arena_, own.info(rig.name)));
  });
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

rigproof_status rigproof_get_rig(rigproof_instance* instance, const rigproof_rig_info** rig) {
  using namespace rigproof::c_api;
  clear_outputs(rig);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(rig, "rig");
    // Only in DragonBones can it be of another asset, or have other animations.
    const auto describe = [&](auto& own) {
      Arena& arena = self.arena_for(Query::rig);
      rigproof_rig_info described = describe_rig(arena, self.rig());
      described.armature = arena.keep(describe_armature(arena, own.asset().info(own.name())));
      *rig = arena.keep(described);
    };
    if (!if_own<rigproof::dragonbones::Rig>(self, describe))
      *rig = self.source->info.rigs[&self.rig() - self.source->asset.contents().rigs.data()];
  });
}
