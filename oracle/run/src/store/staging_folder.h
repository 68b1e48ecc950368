#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "adapter/interrupt.h"

namespace rigproof::run {

/// A hidden folder within `target`, for files that belong together and are to appear there all at once.
/// What is left in it is removed with this object, or when a signal ends rigproof. Its calls throw Error.
class StagingFolder {
 public:
  explicit StagingFolder(std::filesystem::path target);
  ~StagingFolder() { remove(); }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Moves these files into the target, in order. No signal comes in between.
  void publish(const std::vector<std::string>& names);

 private:
  void remove() const;

  std::filesystem::path target_;
  std::filesystem::path path_;
  OnInterrupt on_interrupt_;
};

}  // namespace rigproof::run
