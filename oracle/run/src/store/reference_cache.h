#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "run/format.h"
#include "run/settings.h"
#include "store/cache_store.h"
#include "store/digest.h"

namespace rigproof::run {

/// Names an answer of a reference by all that decides it.
struct CacheKey {
  std::string digest;
  /// As they were when hashed.
  std::vector<HashedFile> files;

  friend bool operator==(const CacheKey&, const CacheKey&) = default;
};

/// What the threads of one run share of the cache. Destroying it brings the cache within its bound.
class ReferenceCache {
 public:
  explicit ReferenceCache(const CacheSettings& settings) : store(settings.folder, settings.max_bytes) {}
  ~ReferenceCache();

  /// What a driver is made of. Only the first caller for a command has to `ask`, and gets what that throws.
  /// Empty if it is not known, and then nothing of that driver is cached.
  std::string identity_of(const std::string& command, const std::function<std::string()>& ask);

  /// `request` is what the driver is sent. Its paths and its id do not count, but the files' names and
  /// contents do. Nothing if a file cannot be read.
  std::optional<CacheKey> key_for(const std::string& identity, json::Value request, const AssetFiles& files);

  /// Notes an entry that was stored before any verdict wanted it.
  void note_stored_ahead(const CacheKey& key);
  /// Counts a trace that a verdict wants, and has `found` in the store or not. One that was stored ahead for
  /// it does not count as found.
  void count_trace(const CacheKey* found);

  CacheStore store;
  std::atomic<std::size_t> traces_wanted = 0;
  std::atomic<std::size_t> traces_found = 0;
  FileHashes hashes;

 private:
  std::mutex identities_mutex_;
  std::map<std::string, std::string> identities_;
  std::mutex ahead_mutex_;
  std::set<std::string> stored_ahead_;
};

}  // namespace rigproof::run
