#include "store/reference_cache.h"

#include <sys/stat.h>

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/json_writer.h"
#include "run/home.h"
#include "store/digest.h"

namespace rigproof::run {
namespace {

CacheKey::Stamp stamp_of(const std::filesystem::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) throw Error(file.string(), "cannot be read");
  return {static_cast<std::int64_t>(status.st_dev),
          static_cast<std::int64_t>(status.st_ino),
          status.st_size,
          status.st_mtim.tv_sec,
          status.st_mtim.tv_nsec,
          status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

}  // namespace

ReferenceCache::~ReferenceCache() {
  if (!identities_.empty()) store.trim();
}

std::string ReferenceCache::identity_of(const std::string& command, const std::function<std::string()>& ask) {
  const std::lock_guard lock(identities_mutex_);
  const auto [known, is_new] = identities_.try_emplace(command);
  if (is_new) known->second = ask();
  return known->second;
}

ReferenceCache::HashedFile ReferenceCache::hashed(const std::filesystem::path& file) {
  const CacheKey::Stamp stamp = stamp_of(file);
  {
    const std::lock_guard lock(files_mutex_);
    const auto known = files_.find(file.string());
    if (known != files_.end() && known->second.stamp == stamp) return known->second;
  }
  HashedFile fresh{stamp, sha256(read_file(file))};
  const std::lock_guard lock(files_mutex_);
  return files_[file.string()] = std::move(fresh);
}

std::optional<CacheKey> ReferenceCache::key_for(const std::string& identity, json::Value request,
                                                const AssetFiles& files) {
  CacheKey key;
  // A Spriter project picks its atlas by name.
  const auto content_of = [&](const std::filesystem::path& file) {
    const HashedFile content = hashed(file);
    key.stamps.push_back(content.stamp);
    return json::Array{file.filename().string(), content.hash};
  };
  try {
    request.set("asset", content_of(files.asset));
    json::Array atlases;
    for (const auto& atlas : files.atlases) atlases.emplace_back(content_of(atlas));
    request.set("atlases", std::move(atlases));
  } catch (const Error&) {
    return std::nullopt;
  }
  request.set("id", {});
  key.digest = sha256(program_and_version() + '\n' + identity + '\n' + json::to_text(request));
  return key;
}

}  // namespace rigproof::run
