#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "pixels/image.h"
#include "run/settings.h"
#include "trace/frame.h"

namespace rigproof::run {

/// Where `rigproof scenarios` tells a port to leave the screenshots of the job `id`.
std::filesystem::path listed_screenshot_folder(const Settings& settings, const std::string& id);

/// The files that a port names as the `pixels` of one scenario's frames.
class Screenshots {
 public:
  /// Those of a live port. They stand in `folder`, and each is removed once it is read.
  static Screenshots live(const std::filesystem::path& folder) { return {folder, {}}; }
  /// Those beside traces. They stand below the traces' folder, or in a folder named `id`, and are left alone.
  static Screenshots stored(const std::filesystem::path& traces, const std::string& id) {
    return {traces, id};
  }

  /// Throws Fault, with the reason, unless the frame has a PNG of this size in the right place.
  pixels::Image read(const trace::Frame& frame, pixels::Size size);

 private:
  Screenshots(const std::filesystem::path& folder, std::string stored_id)
      : folder_(std::filesystem::weakly_canonical(folder)), stored_id_(std::move(stored_id)) {}

  [[nodiscard]] std::filesystem::path locate(const std::string& given) const;
  pixels::Image decode(const std::filesystem::path& file, pixels::Size size);

  std::filesystem::path folder_;
  std::string stored_id_;
  std::set<std::filesystem::path> removed_;
};

}  // namespace rigproof::run
