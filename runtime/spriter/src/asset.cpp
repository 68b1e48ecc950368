#include "rigproof/spriter/asset.h"

#include <algorithm>
#include <set>

#include "load/reader.h"
#include "rigproof/support/files.h"
#include "rigproof/support/paths.h"

namespace rigproof::spriter {
namespace {

std::shared_ptr<const Project> with_atlas_files(Project project,
                                                std::span<const std::filesystem::path> atlases) {
  std::vector<std::string> contents;
  for (const std::filesystem::path& atlas : atlases) contents.push_back(read_file(atlas));
  std::vector<Source> sources(atlases.size());
  for (std::size_t i = 0; i < atlases.size(); ++i) sources[i] = {atlases[i].string(), contents[i]};
  apply_atlases(project, sources);
  return std::make_shared<const Project>(std::move(project));
}

}  // namespace

std::vector<std::filesystem::path> existing_beside(const std::filesystem::path& file,
                                                   std::vector<std::string> names) {
  std::vector<std::filesystem::path> found;
  std::set<std::filesystem::path> seen;
  for (std::string& name : names) {
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::filesystem::path path = (file.parent_path() / utf8_path(name)).lexically_normal();
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored) && seen.insert(path).second) found.push_back(path);
  }
  return found;
}

Asset Asset::load(const std::filesystem::path& file) {
  Project project = read_project({file.string(), read_file(file)});
  const std::vector<std::filesystem::path> atlases = existing_beside(file, project.atlas_names);
  return Asset(with_atlas_files(std::move(project), atlases));
}

Asset Asset::load(const std::filesystem::path& file, std::span<const std::filesystem::path> atlases) {
  return Asset(with_atlas_files(read_project({file.string(), read_file(file)}), atlases));
}

Asset Asset::parse(const Source& project, std::span<const Source> atlases) {
  auto parsed = std::make_shared<Project>(read_project(project));
  apply_atlases(*parsed, atlases);
  return Asset(std::move(parsed));
}

std::vector<std::filesystem::path> Asset::atlases_beside(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  const Document document({file.string(), bytes});
  return existing_beside(file, read_atlas_names(document.root()));
}

std::vector<EntityInfo> Asset::entities() const {
  std::vector<EntityInfo> infos;
  for (const Entity& entity : project_->entities) {
    EntityInfo& info = infos.emplace_back(EntityInfo{entity.name});
    for (const Animation& animation : entity.animations) {
      info.animations.push_back({animation.name, animation.length / 1000, animation.loops});
    }
    for (const CharacterMap& map : entity.character_maps) info.character_maps.emplace_back(map.name);
  }
  return infos;
}

std::vector<std::string_view> Asset::textures() const {
  std::set<std::string_view> textures;
  for (const File& file : project_->files) {
    if (!file.is_sound) textures.insert(file.texture);
  }
  return {textures.begin(), textures.end()};
}

std::span<const std::string> Asset::warnings() const {
  return project_->warnings;
}

std::span<const std::string> Asset::unread() const {
  return project_->unread;
}

bool Asset::lacks_all_regions() const {
  return project_->lacks_all_regions;
}

}  // namespace rigproof::spriter
