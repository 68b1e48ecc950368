#include "store/asset_cache.h"

namespace rigproof::run {
namespace {

/// A rough upper estimate of the memory that the asset takes.
std::size_t loaded_bytes(const AssetFiles& files) {
  std::error_code failure;
  const std::size_t size = std::filesystem::file_size(files.asset, failure);
  return (failure ? 0 : 4 * size) + (std::size_t{64} << 10);
}

}  // namespace

std::shared_ptr<const NativeAsset> AssetCache::load(const Format& format, const AssetFiles& files) {
  const auto entry = entry_for(files);
  const std::lock_guard lock(entry->mutex);
  if (!entry->asset) entry->asset = format.load(files);
  return entry->asset;
}

std::shared_ptr<const NativeAsset> AssetCache::load_paired(const Format& format,
                                                           const std::filesystem::path& asset) {
  std::shared_ptr<const NativeAsset> loaded = format.load({asset, std::nullopt, &folders_});
  const auto entry = entry_for({asset, loaded->report.atlases});
  const std::lock_guard lock(entry->mutex);
  return entry->asset = std::move(loaded);
}

std::shared_ptr<AssetCache::Entry> AssetCache::entry_for(const AssetFiles& files) {
  const std::lock_guard lock(mutex_);
  if (const auto known = places_.find(files); known != places_.end()) {
    entries_.splice(entries_.begin(), entries_, known->second);
    return entries_.front();
  }
  const auto& entry = entries_.emplace_front(std::make_shared<Entry>());
  entry->files = files;
  bytes_ += entry->bytes = loaded_bytes(files);
  places_[files] = entries_.begin();
  for (; bytes_ > budget_ && entries_.size() > 1; entries_.pop_back()) {
    bytes_ -= entries_.back()->bytes;
    places_.erase(entries_.back()->files);
  }
  return entry;
}

}  // namespace rigproof::run
