#include <fmt/core.h>

#include <map>
#include <memory>
#include <set>

#include "atlas_folder.h"
#include "files.h"
#include "parts.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

namespace rigproof::formats::dragonbones_format {
namespace {

std::string both_have(const std::filesystem::path& one, const std::filesystem::path& other,
                      const std::string& region) {
  return fmt::format("both {} and {} have the region {}", one.filename().string(), other.filename().string(),
                     excerpt(region, 80));
}

std::string scenario_listing(const std::filesystem::path& atlas) {
  return fmt::format(R"(a scenario file beside it that lists the right ones, as in "atlases": ["{}"])",
                     atlas.filename().string());
}

/// Pairs by file name first, then by the name inside an atlas, then by the regions that are still wanted.
class Pairing {
 public:
  Pairing(const std::filesystem::path& skeleton, AtlasFolder& folder)
      : skeleton_(skeleton),
        folder_(folder),
        needs_(db::inspection::atlas_needs(db::Asset::load(skeleton))),
        wanted_(needs_.missing_regions.begin(), needs_.missing_regions.end()) {}

  run::AtlasSearch find() {
    take_by_file_name();
    take_suppliers([&](const std::string& region) { return folder_.with_name(needs_.name, region); });
    const std::size_t certain = search_.atlases.size();
    take_suppliers([&](const std::string& region) { return folder_.strays_with(region); });
    if (search_.atlases.size() > certain && folder_.skeleton_count() > 1) {
      search_.notes.push_back(fmt::format("it is paired with {} only because that has regions which it draws",
                                          search_.atlases[certain].filename().string()));
    }
    if (!wanted_.empty()) folder_.refuse_broken();
    search_.missing = search_.atlases.empty() && !needs_.has_atlas && !wanted_.empty();
    return search_;
  }

 private:
  /// Pages, and copies at another resolution, are named alike.
  void take_by_file_name() {
    const std::vector<AtlasFile> atlases = folder_.named_after(skeleton_);
    std::map<std::string_view, const AtlasFile*> suppliers;
    for (const AtlasFile& atlas : atlases) {
      for (const std::string& region : atlas.regions) {
        if (!wanted_.contains(region)) continue;
        const AtlasFile* first = suppliers.emplace(region, &atlas).first->second;
        if (first == &atlas || !search_.notes.empty()) continue;
        search_.notes.push_back(fmt::format("{}, and the first counts. To check the other, add {}",
                                            both_have(first->path, atlas.path, region),
                                            scenario_listing(atlas.path)));
      }
    }
    for (const AtlasFile& atlas : atlases) take(atlas);
  }

  void take_suppliers(const std::function<AtlasFolder::Atlases(const std::string&)>& suppliers_of) {
    std::map<std::filesystem::path, const AtlasFile*> useful;
    for (const std::string& region : wanted_) {
      const AtlasFolder::Atlases suppliers = suppliers_of(region);
      if (suppliers.size() > 1) {
        throw Error(skeleton_.string(), fmt::format("its atlas is ambiguous: {}. Settle it with {}",
                                                    both_have(suppliers[0]->path, suppliers[1]->path, region),
                                                    scenario_listing(suppliers[0]->path)));
      }
      if (!suppliers.empty()) useful.emplace(suppliers[0]->path, suppliers[0]);
    }
    for (const auto& [path, atlas] : useful) take(*atlas);
  }

  void take(const AtlasFile& atlas) {
    search_.atlases.push_back(atlas.path);
    for (const std::string& region : atlas.regions) wanted_.erase(region);
  }

  const std::filesystem::path& skeleton_;
  AtlasFolder& folder_;
  db::inspection::AtlasNeeds needs_;
  std::set<std::string> wanted_;
  run::AtlasSearch search_;
};

}  // namespace

run::AtlasFinder pair_atlases_in(const std::filesystem::path& folder) {
  return [index = std::make_shared<AtlasFolder>(folder)](const std::filesystem::path& skeleton) {
    return Pairing(skeleton, *index).find();
  };
}

}  // namespace rigproof::formats::dragonbones_format
