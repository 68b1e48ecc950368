#pragma once

#include "judge/expected_frames.h"
#include "rigproof/error.h"

namespace rigproof::run {

/// The scenario file in `settings.paths`, to be played by one side alone.
class Solo {
 public:
  enum class Side { ours, port, reference };

  /// Throws Error if that side cannot play it. `remedy` says what to pass where our runtime cannot.
  Solo(const Settings& settings, Formats formats, Side side, std::string_view remedy);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const JobSources& sources() const { return sources_; }
  [[nodiscard]] ExpectedFrames play() const;
  /// The exception that is being handled, as the fault of that side.
  [[nodiscard]] Error blame();

 private:
  AssetPlan make_plan(const Settings& settings, Formats formats, std::string_view remedy);

  Side side_;
  std::string file_;
  /// Not so where our runtime stands in for it.
  bool needs_reference_ = false;
  Worker worker_;
  AssetPlan plan_;
  JobSources sources_;
};

}  // namespace rigproof::run
