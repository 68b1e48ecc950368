#pragma once

#include "shrinker.h"

namespace rigproof::explore {

/// The cases that a search leaves under `--out`.
class SearchFolders {
 public:
  /// Removes those of an earlier search. Throws Error first if a file in the way is not one of them.
  SearchFolders(const std::filesystem::path& out, const CaseKit& kit);

  [[nodiscard]] std::filesystem::path failure_folder(const std::string& name) const;

  /// Each also tells `asset` where its files now are.
  void save_failure(const Case& one, diff::AssetVerdict& asset) { save(one, "failures", asset); }
  void save_other(const Case& one, diff::AssetVerdict& asset) { save(one, "cases", asset); }

  /// Saves what became of a cause's example, and says so in `run`.
  void save_shrunk(std::size_t index, const diff::Cause& cause, const std::optional<Shrinking>& shrinking,
                   diff::RunVerdict& run);

 private:
  void save(const Case& one, const std::filesystem::path& shelf, diff::AssetVerdict& asset);

  run::OwnedFolder folder_;
  const CaseKit& kit_;
};

}  // namespace rigproof::explore
