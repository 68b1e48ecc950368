#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "rigproof/support/loading.h"
#include "run/format.h"

namespace rigproof::run {

/// Loads each asset once for all threads. Past its budget it forgets those that were used longest ago, but
/// never the latest. It does not notice a file that changes.
class AssetCache {
 public:
  static constexpr std::size_t usual_budget = std::size_t{256} << 20;

  explicit AssetCache(std::size_t budget_bytes = usual_budget) : budget_(budget_bytes) {}

  std::shared_ptr<const NativeAsset> load(const Format& format, const AssetFiles& files);
  /// With the atlases that the format finds, which the asset's report lists.
  std::shared_ptr<const NativeAsset> load_paired(const Format& format, const std::filesystem::path& asset);

 private:
  struct Entry {
    AssetFiles files;
    std::size_t bytes = 0;
    /// Held while it loads.
    std::mutex mutex;
    std::shared_ptr<const NativeAsset> asset;
  };
  using Entries = std::list<std::shared_ptr<Entry>>;

  std::shared_ptr<Entry> entry_for(const AssetFiles& files);

  std::size_t budget_;
  binding::FolderIndexes folders_;
  std::mutex mutex_;
  /// The latest is first.
  Entries entries_;
  std::map<AssetFiles, Entries::iterator> places_;
  std::size_t bytes_ = 0;
};

}  // namespace rigproof::run
