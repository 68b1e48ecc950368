#include "load/atlas_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "binding/recognition.h"
#include "load/blocks.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

namespace rigproof::dragonbones::load {
namespace {

namespace fs = std::filesystem;

std::string lower_name(const fs::path& path) {
  return ascii_lower(path.filename().string());
}

std::string name_from(std::optional<json::View> value) {
  if (value && value->is(json::Type::number)) return fmt::format("{}", value->number());
  return value && value->is(json::Type::string) ? std::string(value->string()) : std::string();
}

bool mentions_regions(Candidate& file) {
  return file.text().find("\"SubTexture\"") != std::string_view::npos;
}

std::optional<AtlasFile> index_atlas(Candidate& file) {
  const auto root = mentions_regions(file) ? file.json() : std::nullopt;
  const auto regions = root ? root->find("SubTexture") : std::nullopt;
  if (!root || !regions || !regions->is(json::Type::array)) return std::nullopt;
  AtlasFile atlas{file.path(), name_from(root->find("name"))};
  for (const json::View region : regions->items()) {
    if (region.is(json::Type::object)) atlas.regions.push_back(name_from(region.find("name")));
  }
  return atlas;
}

/// Both runtimes would take JSON without regions for an empty atlas, and draw nothing.
AtlasFile require_atlas(Candidate& file) {
  if (auto atlas = index_atlas(file)) return std::move(*atlas);
  file.require_json().fail(R"(expected a DragonBones atlas, which lists its regions under "SubTexture")");
}

/// An atlas may list a region twice.
void add_once(AtlasFolder::Atlases& atlases, const AtlasFile& atlas) {
  if (atlases.empty() || atlases.back() != &atlas) atlases.push_back(&atlas);
}

}  // namespace

std::vector<AtlasFile> AtlasFolder::named_after(const fs::path& skeleton) {
  std::call_once(listed_, [&] { list(); });
  const std::string stem(skeleton_stem(lower_name(skeleton)));
  const auto spelling = [&](const fs::path& file) { return file.filename().string().substr(0, stem.size()); };
  std::vector<AtlasFile> atlases;
  for (auto [entry, end] = by_owner_.equal_range(stem); entry != end; ++entry) {
    const fs::path& path = entry->second;
    if (atlas_stem(lower_name(path)) != stem && owner_of(path) != stem) continue;
    // Case counts only where it tells two skeletons apart.
    if (spelling(path) != spelling(skeleton)) {
      const Paths rivals = skeletons_with(stem);
      const auto is_nearer = [&](const fs::path& rival) { return spelling(rival) == spelling(path); };
      if (std::any_of(rivals.begin(), rivals.end(), is_nearer)) continue;
    }
    Candidate file(path);
    atlases.emplace_back(require_atlas(file)).bytes = file.bytes();
  }
  return atlases;
}

AtlasFolder::Atlases AtlasFolder::with_name(const std::string& name, const std::string& region) {
  std::call_once(loose_read_, [&] { read_loose(); });
  const auto found = by_name_and_region_.find({name, region});
  return found != by_name_and_region_.end() ? found->second : Atlases();
}

AtlasFolder::Atlases AtlasFolder::strays_with(const std::string& region) {
  std::call_once(strays_found_, [&] { find_strays(); });
  const auto found = strays_by_region_.find(region);
  return found != strays_by_region_.end() ? found->second : Atlases();
}

void AtlasFolder::refuse_broken() {
  std::call_once(loose_read_, [&] { read_loose(); });
  if (!broken_) return;
  Candidate file(*broken_);
  require_atlas(file);
}

std::size_t AtlasFolder::skeleton_count() {
  std::call_once(loose_read_, [&] { read_loose(); });
  return skeleton_count_;
}

void AtlasFolder::list() {
  std::error_code failure;
  for (fs::directory_iterator entry(folder_.empty() ? "." : folder_, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    std::error_code ignored;
    if (!entry->is_directory(ignored) && !is_side_file(entry->path().filename().string()))
      files_.push_back(folder_ / entry->path().filename());
  }
  std::sort(files_.begin(), files_.end());
  for (const fs::path& path : files_) {
    const std::string name = lower_name(path);
    const auto stem = atlas_stem(name);
    if (!stem) by_stem_.emplace(skeleton_stem(name), path);
    if (!stem || stem->empty()) continue;
    by_owner_.emplace(*stem, path);
    if (const auto shorter = without_page_number(*stem)) by_owner_.emplace(*shorter, path);
  }
}

void AtlasFolder::read_loose() {
  std::call_once(listed_, [&] { list(); });
  std::set<std::string> stems;
  for (const fs::path& path : files_) {
    if (owner_of(path)) continue;
    Candidate file(path);
    if (auto atlas = index_atlas(file)) {
      loose_.push_back(std::move(*atlas));
    } else if (is_skeleton(file)) {
      skeletons_.push_back(path);
      stems.emplace(skeleton_stem(file.name()));
    } else if ((atlas_stem(file.name()) || (file.name().ends_with(".json") && mentions_regions(file))) &&
               !file.json()) {
      broken_ = path;
    }
  }
  skeleton_count_ = stems.size();
  for (const AtlasFile& atlas : loose_) {
    for (const std::string& region : atlas.regions)
      add_once(by_name_and_region_[{atlas.name, region}], atlas);
  }
}

void AtlasFolder::find_strays() {
  std::call_once(loose_read_, [&] { read_loose(); });
  if (loose_.empty()) return;
  std::set<std::string> taken;
  for (const fs::path& skeleton : skeletons_) {
    try {
      Candidate file(skeleton);
      json::Document header;
      const json::View root = is_binary(file.bytes())
                                  ? header.parse(binary_header(file.bytes(), file.name()), file.name())
                                  : file.require_json();
      taken.insert(name_from(root.find("name")));
    } catch (const Error&) {
      continue;  // It is reported as an asset of its own.
    }
  }
  for (const AtlasFile& atlas : loose_) {
    if (!atlas.name.empty() && taken.contains(atlas.name)) continue;
    for (const std::string& region : atlas.regions) add_once(strays_by_region_[region], atlas);
  }
}

AtlasFolder::Paths AtlasFolder::skeletons_with(std::string_view stem) const {
  Paths skeletons;
  for (auto [entry, end] = by_stem_.equal_range(stem); entry != end; ++entry) {
    Candidate file(entry->second);
    if (is_skeleton(file)) skeletons.push_back(entry->second);
  }
  return skeletons;
}

/// `hero_2_tex.json` is the atlas of `hero_2` if there is such a skeleton, and otherwise a page of `hero`'s.
std::optional<std::string> AtlasFolder::owner_of(const fs::path& file) const {
  const std::string name = lower_name(file);
  const std::string_view stem = atlas_stem(name).value_or("");
  for (const std::string_view owner : {stem, without_page_number(stem).value_or("")}) {
    if (!owner.empty() && !skeletons_with(owner).empty()) return std::string(owner);
  }
  return std::nullopt;
}

}  // namespace rigproof::dragonbones::load
