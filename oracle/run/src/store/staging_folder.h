#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "os/files.h"
#include "os/interrupt.h"

namespace rigproof::run {

/// A hidden folder within `target`, for files that belong together and are to appear there all at once.
/// What is left in it is removed with this object, when a signal ends rigproof, or else by the next one. A
/// target has one at a time, so making a second waits for the first to go. Its calls throw Error.
class StagingFolder {
 public:
  explicit StagingFolder(std::filesystem::path target);
  ~StagingFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Moves these files into the target, in order. No signal comes in between.
  void publish(const std::vector<std::string>& names);

 private:
  void remove();

  std::filesystem::path target_;
  std::filesystem::path path_;
  os::FolderLock lock_;
  os::OnInterrupt on_interrupt_;
};

}  // namespace rigproof::run
