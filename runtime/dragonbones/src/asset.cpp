#include "rigproof/dragonbones/asset.h"

#include <algorithm>

#include "load/loader.h"
#include "load/skeleton.h"
#include "lookup.h"
#include "rigproof/support/files.h"

namespace rigproof::dragonbones {

Asset Asset::load(const std::filesystem::path& skeleton, const std::vector<std::filesystem::path>& atlases,
                  Defects defects) {
  return load_scaled(skeleton, atlases, {defects});
}

Asset Asset::load_scaled(const std::filesystem::path& skeleton,
                         const std::vector<std::filesystem::path>& atlases, const LoadOptions& options) {
  const std::string bytes = read_file(skeleton);
  std::vector<std::string> contents(atlases.size());
  std::vector<Source> sources;
  for (std::size_t i = 0; i < atlases.size(); ++i) {
    contents[i] = read_file(atlases[i]);
    sources.push_back({atlases[i].string(), contents[i]});
  }
  return parse_scaled({skeleton.string(), bytes}, sources, options);
}

Asset Asset::parse(const Source& skeleton, const std::vector<Source>& atlases, Defects defects) {
  return parse_scaled(skeleton, atlases, {defects});
}

Asset Asset::parse_scaled(const Source& skeleton, const std::vector<Source>& atlases,
                          const LoadOptions& options) {
  const auto supply = [&](const auto&, const auto&) { return atlases; };
  return load::AssetReader::read(skeleton, supply, options.defects, options.scale, options.atlas_scale);
}

ArmatureInfo Asset::info(std::string_view rig) const {
  const model::Armature& armature = armature_named(*model_, rig);
  ArmatureInfo info{.bounds = armature.bounds,
                    .canvas = armature.canvas,
                    .background = armature.background,
                    .user_data = armature.user_data,
                    .frame_rate = armature.frame_rate};
  for (const model::Bone& bone : armature.bones) {
    const auto parent = bone.parent == model::none ? std::nullopt : std::optional<std::size_t>(bone.parent);
    info.bones.push_back({bone.name, parent, bone.length});
  }
  for (const model::Slot& slot : armature.slots)
    info.slots.push_back({slot.name, armature.bones[slot.bone].name});
  if (armature.default_skin != model::none) {
    for (const auto& [slot, list] : armature.skins[armature.default_skin].slots) {
      for (const model::Index index : list)
        info.slots[slot].displays.push_back(index == model::none ? "" : armature.attachments[index].name);
    }
  }
  if (armature.default_animation != model::none)
    info.default_animation = armature.animations[armature.default_animation].name;
  return info;
}

std::vector<std::string> Asset::rigs() const {
  return model::names_of(model_->armatures);
}

std::vector<AnimationInfo> Asset::animations(std::string_view rig) const {
  std::vector<AnimationInfo> infos;
  for (const model::Animation& animation : armature_named(*model_, rig).animations) {
    infos.push_back(info_of(animation));
  }
  return infos;
}

std::vector<std::string> Asset::skins(std::string_view rig) const {
  return model::names_of(armature_named(*model_, rig).skins);
}

std::vector<std::string> Asset::textures() const {
  std::vector<std::string> images;
  for (const model::Page& page : model_->pages) {
    if (std::find(images.begin(), images.end(), page.image) == images.end()) images.push_back(page.image);
  }
  return images;
}

const std::vector<std::string>& Asset::warnings() const {
  return model_->warnings;
}

const std::vector<std::string>& Asset::unread() const {
  return model_->unread;
}

bool Asset::lacks_all_regions() const {
  bool lacks_any = false;
  for (const model::Armature& armature : model_->armatures) {
    for (const model::Attachment& attachment : armature.attachments) {
      if (attachment.region != model::none) return false;
      lacks_any = lacks_any || load::is_textured(attachment);
    }
  }
  return lacks_any;
}

}  // namespace rigproof::dragonbones
