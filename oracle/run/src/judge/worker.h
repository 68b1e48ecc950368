#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "adapter/hang_watch.h"
#include "adapter/reference_driver.h"
#include "diff/examination.h"
#include "judge/experiments.h"
#include "pictures/texture_shelf.h"
#include "run/folders.h"
#include "run/settings.h"
#include "store/asset_cache.h"

namespace rigproof::run {

/// What one thread keeps from one scenario to the next.
class Worker {
 public:
  /// Without a cache, references are always asked.
  explicit Worker(const Settings& settings, ReferenceCache* cache = nullptr,
                  std::shared_ptr<HangWatch> watch = std::make_shared<HangWatch>())
      : settings_(settings), cache_(cache), watch_(std::move(watch)) {}

  ReferenceDriver& reference(const std::string& command);
  Adapter& port();
  HangWatch& port_watch() { return *watch_; }
  /// The cache's if there is one, which needs the same.
  FileHashes& hashes() { return cache_ != nullptr ? cache_->hashes : hashes_; }
  AssetCache& assets() { return *assets_; }
  std::shared_ptr<const NativeAsset> load(const Format& format, const AssetFiles& files) {
    return assets_->load(format, files);
  }
  diff::RecentFrames& recent_frames() { return recent_frames_; }
  Laboratory& laboratory() { return laboratory_; }
  /// It keeps those of the latest asset.
  std::shared_ptr<TextureShelf> textures(const pixels::DrawingRules& rules,
                                         const scenarios::Scenario& scenario);
  /// An empty folder for the port. The one before it is removed, with whatever the port left there.
  const std::filesystem::path& new_screenshot_folder(const std::string& id);

 private:
  friend class WorkerPool;

  const Settings& settings_;
  ReferenceCache* cache_;
  std::shared_ptr<HangWatch> watch_;
  std::shared_ptr<UserDriver> user_driver_ = std::make_shared<UserDriver>();
  std::map<std::string, ReferenceDriver> references_;
  /// It outlives the port, which writes into it.
  std::optional<ScratchFolder> scratch_;
  std::filesystem::path screenshot_folder_;
  std::optional<Adapter> port_;
  std::shared_ptr<TextureShelf> textures_;
  /// Its own holds only the latest asset, since generated files change.
  std::shared_ptr<AssetCache> assets_ = std::make_shared<AssetCache>(0);
  FileHashes hashes_;
  diff::RecentFrames recent_frames_;
  Laboratory laboratory_;
};

/// `--jobs` workers, and the cache that they share.
class WorkerPool {
 public:
  explicit WorkerPool(const Settings& settings);

  /// From now on the workers keep loaded assets, and share them. For files that do not change.
  void share_assets();

  /// Calls `task` for 0 to `count` - 1, started in order. Rethrows the first exception, which stops the rest.
  void for_each(std::size_t count, const std::function<void(Worker&, std::size_t)>& task);

  /// Ends the input of each copy of the port. Adds to `run` a failure if one then crashes, and what else
  /// there is to say of the port as a whole.
  void close_ports(diff::RunVerdict& run);

  [[nodiscard]] const HangWatch& port_watch() const { return *watch_; }
  /// Null if it is switched off.
  [[nodiscard]] const ReferenceCache* cache() const { return cache_.get(); }

 private:
  std::unique_ptr<ReferenceCache> cache_;
  std::shared_ptr<HangWatch> watch_ = std::make_shared<HangWatch>();
  std::deque<Worker> workers_;
};

}  // namespace rigproof::run
