#include "search_folders.h"

#include <fmt/core.h>

#include "explore/tree.h"

namespace rigproof::explore {

SearchFolders::SearchFolders(const std::filesystem::path& out, const CaseKit& kit)
    : folder_(out, "explore"), kit_(kit) {
  namespace fs = std::filesystem;
  // Found now, a file in the way does not cost a long search its results.
  for (const char* name : {"failures", "cases", "shrunk"}) {
    const fs::path shelf = folder_.path() / name;
    if (!fs::is_directory(fs::symlink_status(shelf))) {
      folder_.refuse_foreign(name);
      continue;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(shelf)) {
      const fs::path inner = entry.path().lexically_relative(shelf);
      const std::string top = inner.begin()->string();
      const bool may_collide = top.starts_with("case-") || top.starts_with("cause-");
      if (may_collide && !fs::is_directory(entry.symlink_status())) folder_.refuse_foreign(name / inner);
    }
  }
  folder_.clear();
}

std::filesystem::path SearchFolders::failure_folder(const std::string& name) const {
  return folder_.path() / "failures" / name;
}

void SearchFolders::save(const Case& one, const std::filesystem::path& shelf, diff::AssetVerdict& asset) {
  save_case(one, asset.asset, kit_, folder_, shelf / asset.asset);
  const std::filesystem::path home = folder_.path() / shelf / asset.asset;
  asset.path = (home / one.asset.name).generic_string();
  for (const Document& atlas : one.atlases) asset.atlases.push_back((home / atlas.name).generic_string());
}

void SearchFolders::save_shrunk(std::size_t index, const diff::Cause& cause,
                                const std::optional<Shrinking>& shrinking, diff::RunVerdict& run) {
  const std::string& example = run.assets[cause.example_asset].asset;
  if (!shrinking) {
    run.remarks.push_back(
        fmt::format("Cause {} is not shrunk: {} did not fail in the same way again.", index + 1, example));
    return;
  }
  const std::string name = fmt::format("cause-{}", index + 1);
  const std::filesystem::path subfolder = std::filesystem::path("shrunk") / name;
  save_case(shrinking->smallest, example, kit_, folder_, subfolder);
  const std::string size = size_in_words(shrinking->smallest, kit_.tree_rules());
  run.search["shrunk"].push_back(json::Object{{"cause", index},
                                              {"case", example},
                                              {"scenario", (subfolder / scenario_file_name).generic_string()},
                                              {"size", size}});
  run.remarks.push_back(fmt::format("Cause {} is shrunk to {}: {}{}{}", index + 1, size,
                                    (folder_.path() / subfolder / scenario_file_name).string(),
                                    shrinking->limit.empty() ? "" : ". ", shrinking->limit));
}

}  // namespace rigproof::explore
