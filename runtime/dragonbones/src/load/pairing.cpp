#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "binding/recognition.h"
#include "load/atlas_folder.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

namespace rigproof::dragonbones::load {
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
  Pairing(binding::LoadRequest& request, std::set<std::string> wanted)
      : request_(request),
        skeleton_(request.main_path),
        folder_(request.folders->of<AtlasFolder>(skeleton_.parent_path())),
        notes_(request.report.notes),
        wanted_(std::move(wanted)) {}

  void find(const std::string& name) {
    take_by_file_name();
    take_suppliers([&](const std::string& region) { return folder_.with_name(name, region); });
    const std::size_t certain = request_.atlases.size();
    take_suppliers([&](const std::string& region) { return folder_.strays_with(region); });
    if (request_.atlases.size() > certain && folder_.skeleton_count() > 1) {
      notes_.push_back(fmt::format("it is paired with {} only because that has regions which it draws",
                                   request_.report.atlases[certain].filename().string()));
    }
    if (!wanted_.empty()) folder_.refuse_broken();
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
        if (first != &atlas) note_rivals(*first, atlas, region);
      }
    }
    for (const AtlasFile& atlas : atlases) take(atlas);
  }

  void note_rivals(const AtlasFile& first, const AtlasFile& other, const std::string& region) {
    if (!notes_.empty()) return;
    notes_.push_back(fmt::format("{}, and the first counts. To check the other, add {}",
                                 both_have(first.path, other.path, region), scenario_listing(other.path)));
  }

  /// `hero_tex_hd.json` and `hero_tex_sd.json`, for `hero_ske.json`.
  [[nodiscard]] bool are_variants(const AtlasFolder::Atlases& atlases) const {
    const std::string own = skeleton_.filename().string();
    const std::string start = std::string(skeleton_stem(own)) + "_tex";
    return std::all_of(atlases.begin(), atlases.end(), [&](const AtlasFile* atlas) {
      return atlas->path.filename().string().starts_with(start);
    });
  }

  void take_suppliers(const std::function<AtlasFolder::Atlases(const std::string&)>& suppliers_of) {
    std::map<std::filesystem::path, const AtlasFile*> useful;
    for (const std::string& region : wanted_) {
      const AtlasFolder::Atlases suppliers = suppliers_of(region);
      if (suppliers.size() > 1 && are_variants(suppliers)) {
        note_rivals(*suppliers[0], *suppliers[1], region);
      } else if (suppliers.size() > 1) {
        throw Error(skeleton_.string(), fmt::format("its atlas is ambiguous: {}. Settle it with {}",
                                                    both_have(suppliers[0]->path, suppliers[1]->path, region),
                                                    scenario_listing(suppliers[0]->path)));
      }
      if (!suppliers.empty()) useful.emplace(suppliers[0]->path, suppliers[0]);
    }
    for (const auto& [path, atlas] : useful) take(*atlas);
  }

  void take(const AtlasFile& atlas) {
    request_.add_atlas(atlas.path, atlas.bytes.empty() ? read_file(atlas.path) : atlas.bytes);
    for (const std::string& region : atlas.regions) wanted_.erase(region);
  }

  binding::LoadRequest& request_;
  std::filesystem::path skeleton_;
  AtlasFolder& folder_;
  std::vector<std::string>& notes_;
  std::set<std::string> wanted_;
};

}  // namespace

void find_atlases(binding::LoadRequest& request, const std::string& name, std::set<std::string> regions) {
  Pairing(request, std::move(regions)).find(name);
}

}  // namespace rigproof::dragonbones::load
