#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "parts.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

// Which files are skeletons, and which atlases go with each.
namespace rigproof::formats::dragonbones_format {
namespace {

namespace fs = std::filesystem;

bool strip_suffix(std::string_view& name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return false;
  name.remove_suffix(suffix.size());
  return true;
}

/// Takes off a page's number, such as `_0`.
bool strip_number(std::string_view& name) {
  const std::size_t last = name.find_last_not_of("0123456789");
  if (last == std::string_view::npos || last + 1 == name.size() || name[last] != '_') return false;
  name = name.substr(0, last);
  return true;
}

std::string lower_name(const fs::path& path) {
  std::string name = path.filename().string();
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return name;
}

/// `hero` for `Hero_ske.json` and for `Hero.json`.
std::string skeleton_stem(const fs::path& path) {
  const std::string name = lower_name(path);
  std::string_view stem = std::string_view(name).substr(0, name.rfind('.'));
  strip_suffix(stem, "_ske");
  return std::string(stem);
}

/// `hero` for `hero_tex.json` and `hero_tex_1.json`; empty for `texture.json`; unset for other names.
std::optional<std::string_view> atlas_stem(std::string_view name) {
  if (name.starts_with("._") || !strip_suffix(name, ".json")) return std::nullopt;
  strip_number(name);
  if (name == "texture") return std::string_view();
  if (strip_suffix(name, "_tex") || strip_suffix(name, "_texture")) return name;
  return std::nullopt;
}

struct AtlasFile {
  fs::path path;
  std::string name;
  std::vector<std::string> regions;
};

std::string text_of(std::optional<json::View> value) {
  if (value && value->is(json::Type::number)) return fmt::format("{}", value->number());
  return value && value->is(json::Type::string) ? std::string(value->string()) : std::string();
}

std::optional<AtlasFile> read_atlas(run::Candidate& file) {
  const auto root = file.json();
  const auto regions = root ? root->find("SubTexture") : std::nullopt;
  if (!regions || !regions->is(json::Type::array)) return std::nullopt;
  AtlasFile atlas{file.path(), text_of(root->find("name"))};
  for (const json::View region : regions->items()) {
    if (region.is(json::Type::object)) atlas.regions.push_back(text_of(region.find("name")));
  }
  return atlas;
}

/// Pairs by file name first, then by the name inside an atlas, then by the regions that are still wanted.
class Pairing {
 public:
  explicit Pairing(const fs::path& skeleton)
      : skeleton_(skeleton),
        stem_(skeleton_stem(skeleton)),
        needs_(db::inspection::atlas_needs(db::Asset::load(skeleton))),
        wanted_(needs_.missing_regions.begin(), needs_.missing_regions.end()) {
    std::error_code failure;
    for (fs::directory_iterator entry(skeleton.parent_path(), failure), end; !failure && entry != end;
         entry.increment(failure)) {
      files_.push_back(entry->path());
      if (!atlas_stem(lower_name(entry->path())))
        by_stem_.emplace(skeleton_stem(entry->path()), entry->path());
    }
    std::sort(files_.begin(), files_.end());
  }

  run::AtlasSearch find() {
    std::vector<fs::path> unowned;
    for (const fs::path& path : files_) {
      const std::optional<std::string> owner = owner_by_file_name(path);
      if (!owner) unowned.push_back(path);
      if (owner != stem_) continue;
      run::Candidate file(path);
      take(read_atlas(file).value_or(AtlasFile{path}));  // Loading reports a broken one.
    }
    if (!wanted_.empty()) search_contents(unowned);
    return {found_, found_.empty() && !needs_.has_atlas && !wanted_.empty()};
  }

 private:
  [[nodiscard]] bool has_skeleton(std::string_view stem) const {
    const auto [first, last] = by_stem_.equal_range(std::string(stem));
    return stem == stem_ || std::any_of(first, last, [](const auto& entry) {
             run::Candidate file(entry.second);
             return is_skeleton(file);
           });
  }

  /// `hero_2_tex.json` is the atlas of `hero_2` if there is such a skeleton, and otherwise a page of
  /// `hero`'s.
  [[nodiscard]] std::optional<std::string> owner_by_file_name(const fs::path& path) const {
    const std::string name = lower_name(path);
    std::string_view stem = atlas_stem(name).value_or("");
    if (stem.empty()) return std::nullopt;
    // Only skeletons whose names start as ours does could take an atlas from it, so spare reading the others.
    if (!stem.starts_with(stem_) && by_stem_.contains(std::string(stem))) return std::string(stem);
    if (has_skeleton(stem) || (strip_number(stem) && has_skeleton(stem))) return std::string(stem);
    return std::nullopt;
  }

  void take(const AtlasFile& atlas) {
    found_.push_back(atlas.path);
    for (const std::string& region : atlas.regions) wanted_.erase(region);
  }

  void search_contents(const std::vector<fs::path>& paths) {
    std::vector<AtlasFile> named;
    std::vector<AtlasFile> others;
    std::vector<fs::path> rivals;
    std::optional<fs::path> broken;
    for (const fs::path& path : paths) {
      run::Candidate file(path);
      if (path == skeleton_) continue;
      if (auto atlas = read_atlas(file)) {
        (atlas->name == needs_.name ? named : others).push_back(std::move(*atlas));
      } else if (is_skeleton(file)) {
        rivals.push_back(path);
      } else if (!file.json() && atlas_stem(file.name())) {
        broken = path;
      }
    }
    take_useful(named);
    if (!wanted_.empty() && !others.empty()) drop_those_of(rivals, others);
    take_useful(others);
    if (!wanted_.empty() && broken) json::Document().load(*broken).fail("expected an atlas");
  }

  static void drop_those_of(const std::vector<fs::path>& skeletons, std::vector<AtlasFile>& atlases) {
    for (const fs::path& skeleton : skeletons) {
      try {
        const std::string name = db::inspection::atlas_needs(db::Asset::load(skeleton)).name;
        std::erase_if(atlases, [&](const AtlasFile& atlas) { return !name.empty() && atlas.name == name; });
      } catch (const Error&) {
        continue;  // It is reported as an asset of its own.
      }
    }
  }

  void take_useful(const std::vector<AtlasFile>& atlases) {
    std::map<std::string_view, const AtlasFile*> suppliers;
    std::vector<const AtlasFile*> useful;
    for (const AtlasFile& atlas : atlases) {
      for (const std::string& region : atlas.regions) {
        if (!wanted_.contains(region)) continue;
        const AtlasFile* first = suppliers.emplace(region, &atlas).first->second;
        if (first != &atlas) refuse(region, *first, atlas);
        if (useful.empty() || useful.back() != &atlas) useful.push_back(&atlas);
      }
    }
    for (const AtlasFile* atlas : useful) take(*atlas);
  }

  [[noreturn]] void refuse(const std::string& region, const AtlasFile& one, const AtlasFile& other) const {
    const std::string first = one.path.filename().string();
    throw Error(
        skeleton_.string(),
        fmt::format(
            "its atlas is ambiguous: both {} and {} have the region {}. Settle it with a scenario file "
            "beside it that lists the right ones, as in \"atlases\": [\"{}\"]",
            first, other.path.filename().string(), excerpt(region, 80), first));
  }

  fs::path skeleton_;
  std::string stem_;
  db::inspection::AtlasNeeds needs_;
  std::set<std::string> wanted_;
  std::vector<fs::path> files_;
  std::multimap<std::string, fs::path> by_stem_;
  std::vector<fs::path> found_;
};

}  // namespace

bool is_skeleton(run::Candidate& file) {
  const std::string& name = file.name();
  // macOS keeps a file's attributes beside it, under its name with this prefix.
  if (name.starts_with("._")) return false;
  if (file.head().starts_with("DBDT") || name.ends_with(".dbbin") || name.ends_with("_ske.json")) return true;
  const std::string_view text = file.text();
  const auto mentions = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  if (text.starts_with('<')) return name.ends_with(".xml") && mentions("<dragonBones");
  if (!mentions("\"armature\"")) return false;
  if (const auto root = file.json())
    return root->find("armature") && root->find("armature")->is(json::Type::array);
  return name.ends_with(".json") && (mentions("\"frameRate\"") || mentions("\"bone\""));
}

run::AtlasSearch pair_atlases(const fs::path& skeleton) {
  return Pairing(skeleton).find();
}

}  // namespace rigproof::formats::dragonbones_format
