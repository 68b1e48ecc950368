#include "rigproof/dragonbones/asset.h"

#include <algorithm>

#include "load/loader.h"
#include "load/skeleton.h"
#include "lookup.h"
#include "rigproof/support/files.h"

namespace rigproof::dragonbones {

Asset Asset::load(const std::filesystem::path& skeleton, const std::vector<std::filesystem::path>& atlases,
                  Defects defects) {
  const std::string bytes = read_file(skeleton);
  std::vector<std::string> contents(atlases.size());
  std::vector<Source> sources;
  for (std::size_t i = 0; i < atlases.size(); ++i) {
    contents[i] = read_file(atlases[i]);
    sources.push_back({atlases[i].string(), contents[i]});
  }
  return parse({skeleton.string(), bytes}, sources, defects);
}

Asset Asset::parse(const Source& skeleton, const std::vector<Source>& atlases, Defects defects) {
  return load::AssetReader::read(
      skeleton, [&](const auto&, const auto&) { return atlases; }, defects);
}

std::vector<std::string> Asset::rigs() const {
  return model::names_of(model_->armatures);
}

std::vector<AnimationInfo> Asset::animations(std::string_view rig) const {
  std::vector<AnimationInfo> infos;
  for (const model::Animation& animation : armature_named(*model_, rig).animations) {
    infos.push_back({animation.name, animation.duration * std::abs(animation.stretch)});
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
