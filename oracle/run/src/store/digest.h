#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "os/files.h"

namespace rigproof::run {

/// In hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);

struct HashedFile {
  /// It differs once the file has been written to.
  std::optional<os::FileStatus> stamp;
  std::string sha256;

  friend bool operator==(const HashedFile&, const HashedFile&) = default;
};

/// Reads a file again only if it has changed. Any thread may call it. Throws as `read_file` does.
class FileHashes {
 public:
  HashedFile stamped(const std::filesystem::path& file);
  std::string of(const std::filesystem::path& file) { return stamped(file).sha256; }

 private:
  std::mutex mutex_;
  std::unordered_map<std::filesystem::path::string_type, HashedFile> known_;
};

/// A name that is safe as a file's on any system: a readable form of `text`, then part of a digest of
/// `identity`.
std::string safe_name(std::string_view text, std::string_view identity);

}  // namespace rigproof::run
