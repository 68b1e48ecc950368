#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "os/files.h"
#include "os/interrupt.h"

namespace rigproof::run {

/// A new temporary folder. It is removed with this object, when a signal ends rigproof, or else by the next
/// one.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// `name` is a path from the folder. Any thread may call it. Throws Error.
  void write(const std::filesystem::path& name, std::string_view content) const;

 private:
  void remove();

  std::filesystem::path path_;
  os::FolderLock lock_;
  os::OnInterrupt on_interrupt_;
};

/// A folder for files that cannot carry rigproof's mark, such as assets. A hidden list in it names each file
/// that rigproof wrote, with its hash, so that a later run replaces those and no others. All calls throw
/// Error.
class OwnedFolder {
 public:
  /// Reads the list that `command` keeps there, and changes nothing.
  OwnedFolder(const std::filesystem::path& folder, std::string_view command);

  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
  /// Whether this is a file that rigproof wrote here, and unchanged since.
  [[nodiscard]] bool owns(const std::filesystem::path& file) const;
  /// Throws if something stands at this path from the folder that `clear` would leave.
  void refuse_foreign(const std::filesystem::path& name) const;

  /// Removes the files that it owns, and the folders that this leaves empty.
  void clear();
  /// Writes a file where there is none.
  void write(const std::filesystem::path& name, std::string_view content);

 private:
  std::filesystem::path folder_;
  std::filesystem::path list_;
  /// The hashes that earlier runs listed, by path from the folder.
  std::map<std::filesystem::path, std::string> hashes_;
};

}  // namespace rigproof::run
