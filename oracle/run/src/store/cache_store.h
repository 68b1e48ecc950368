#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "store/draft_file.h"
#include "trace/source.h"

namespace rigproof::run {

/// Bytes by key, in a folder that other runs may be using too. An entry appears whole or not at all, and is
/// checked before it is handed out. No failure of the disk throws: it only leaves an entry missing. Any
/// thread may call it.
class CacheStore {
 public:
  class NewEntry;

  /// Touches nothing yet. Keys are SHA-256 digests, in hexadecimal.
  CacheStore(const std::filesystem::path& folder, std::uint64_t max_bytes);

  /// Null unless there is a sound entry, which then counts as just used.
  [[nodiscard]] std::unique_ptr<trace::LineSource> open(const std::string& key) const;
  /// Removes the least recently used entries until the rest is within the bound.
  void trim();
  /// Why entries are no longer stored, or nothing.
  [[nodiscard]] std::string trouble() const;

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& key) const;
  void give_up(const std::string& why);
  void note_stored(std::uint64_t bytes);

  std::filesystem::path folder_;
  std::uint64_t max_bytes_;
  std::atomic<std::uint64_t> stored_since_trim_ = 0;
  mutable std::mutex mutex_;
  std::string trouble_;
};

/// An entry in the making. Without `commit`, nothing of it stays.
class CacheStore::NewEntry {
 public:
  NewEntry(CacheStore& store, const std::string& key);

  void append(std::string_view bytes);
  void commit();

 private:
  /// Runs `step`, and drops the entry if the disk fails it.
  void attempt(const std::function<void()>& step);

  CacheStore& store_;
  /// Empty once the entry is stored or dropped.
  std::optional<DraftFile> file_;
  /// Less than a block.
  std::string unwritten_;
  std::uint64_t size_ = 0;
  std::uint64_t checksum_ = 0;
};

}  // namespace rigproof::run
