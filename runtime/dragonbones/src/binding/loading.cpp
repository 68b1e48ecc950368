#include "rigproof/support/loading.h"

#include <algorithm>
#include <deque>

#include "binding/binding.h"
#include "rigproof/support/files.h"

namespace rigproof::dragonbones {
namespace {

/// A skeleton does not name its atlases. The editor writes NAME_tex*.json beside NAME_ske.*.
std::vector<std::filesystem::path> atlases_beside(const std::filesystem::path& skeleton) {
  const std::string stem = skeleton.stem().string();
  if (!stem.ends_with("_ske")) return {};
  const std::string prefix = stem.substr(0, stem.size() - 3) + "tex";
  std::vector<std::filesystem::path> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(absolute(skeleton).parent_path(), ignored)) {
    if (entry.path().filename().string().starts_with(prefix) && entry.path().extension() == ".json")
      found.push_back(entry.path());
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

std::shared_ptr<const binding::Asset> load_asset(const binding::LoadRequest& request) {
  std::vector<Source> atlases = request.atlases_as<Source>();
  std::deque<std::string> contents;
  if (request.find_atlases) {
    for (const std::filesystem::path& atlas : atlases_beside(request.main.name))
      atlases.push_back({atlas.string(), contents.emplace_back(read_file(atlas))});
  }
  return bind_asset(Asset::parse({request.main.name, request.main.bytes}, atlases,
                                 request.reference_defects ? Defects::all() : Defects()));
}

}  // namespace rigproof::dragonbones
