#include "store/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "os/sha256.h"
#include "rigproof/support/files.h"

namespace rigproof::run {

std::string sha256(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(os::sha256(bytes), ""));
}

HashedFile FileHashes::stamped(const std::filesystem::path& file) {
  HashedFile fresh{os::status_of(file)};
  {
    const std::lock_guard lock(mutex_);
    const auto known = known_.find(file.native());
    if (fresh.stamp && known != known_.end() && known->second.stamp == fresh.stamp) return known->second;
  }
  fresh.sha256 = sha256(read_file(file));
  const std::lock_guard lock(mutex_);
  return known_[file.native()] = std::move(fresh);
}

std::string safe_name(std::string_view text, std::string_view identity) {
  constexpr std::size_t readable_length = 60;
  constexpr std::size_t digest_length = 10;
  std::string name;
  for (const char c : text) {
    if (name.size() >= readable_length) break;
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
      name += c;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (!name.empty() && name.back() != '-') name += '-';
  return name + sha256(identity).substr(0, digest_length);
}

}  // namespace rigproof::run
