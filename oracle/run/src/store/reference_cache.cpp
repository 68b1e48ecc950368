#include "store/reference_cache.h"

#include "rigproof/error.h"
#include "rigproof/support/json_writer.h"
#include "run/home.h"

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

std::optional<CacheKey> ReferenceCache::key_for(const std::string& identity, json::Value request,
                                                const AssetFiles& files) {
  CacheKey key;
  // A Spriter project picks its atlas by name.
  const auto content_of = [&](const std::filesystem::path& file) {
    return json::Array{file.filename().string(), key.files.emplace_back(hashes.stamped(file)).sha256};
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
