#include "store/reference_cache.h"

#include <algorithm>

#include "common/json_text.h"
#include "rigproof/error.h"
#include "run/home.h"
#include "scenarios/donor.h"

namespace rigproof::run {

ReferenceCache::~ReferenceCache() {
  if (!identities_.empty()) store.trim();
}

std::string ReferenceCache::identity_of(const std::string& command, const std::function<std::string()>& ask) {
  const std::lock_guard lock(identities_mutex_);
  const auto [known, is_new] = identities_.try_emplace(command);
  if (is_new) known->second = ask();
  return known->second;
}

void ReferenceCache::note_stored_ahead(const CacheKey& key) {
  const std::lock_guard lock(ahead_mutex_);
  stored_ahead_.insert(key.digest);
}

void ReferenceCache::count_trace(const CacheKey* found) {
  ++traces_wanted;
  const std::lock_guard lock(ahead_mutex_);
  if (found != nullptr && stored_ahead_.erase(found->digest) == 0) ++traces_found;
}

std::optional<CacheKey> ReferenceCache::key_for(const std::string& identity, json::Value request,
                                                const AssetFiles& files) {
  CacheKey key;
  // A Spriter project picks its atlas by name.
  const auto content_of = [&](const std::filesystem::path& file) {
    return json::Array{file.filename().string(), key.files.emplace_back(hashes.stamped(file)).sha256};
  };
  try {
    request["asset"] = content_of(files.asset);
    json::Array atlases;
    for (const auto& atlas : files.atlases) atlases.emplace_back(content_of(atlas));
    request["atlases"] = std::move(atlases);
    if (const json::Value* listed = json::member(request, "steps"); listed && listed->is_array()) {
      json::Array steps = json::items_of(*listed);
      // Two files of one name and content are still two to a driver, so each has a number.
      std::vector<std::filesystem::path> paths = files.atlases;
      paths.push_back(files.asset);
      const auto identity_of_file = [&](const std::filesystem::path& file) -> json::Value {
        if (file.is_relative()) return file.string();
        if (std::ranges::find(paths, file) == paths.end()) paths.push_back(file);
        return json::Array{std::ranges::find(paths, file) - paths.begin(), content_of(file)};
      };
      for (json::Value& step : steps) scenarios::rewrite_paths(step, identity_of_file);
      request["steps"] = std::move(steps);
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  request["id"] = nullptr;
  key.digest = sha256(program_and_version() + '\n' + identity + '\n' + json::to_text(request));
  return key;
}

}  // namespace rigproof::run
