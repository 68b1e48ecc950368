#pragma once

#include <optional>

#include "pictures/screenshots.h"
#include "pictures/studio.h"
#include "pixels/examination.h"

namespace rigproof::run {

/// The group `pixels` of one job: its camera, and the comparison of its pictures.
class PictureJudge {
 public:
  /// Plays the reference, so no other trace of it may be open. Throws Error where there can be no picture.
  explicit PictureJudge(const JobSources& sources);

  [[nodiscard]] const pixels::Camera& camera() const { return camera_; }
  [[nodiscard]] bool draws(std::size_t frame) const;
  /// Without any, the runtime under test is ours, and its draw list is drawn here.
  void await(Screenshots screenshots) { screenshots_ = std::move(screenshots); }
  [[nodiscard]] bool needs_screenshots() const { return screenshots_.has_value(); }

  /// For a frame that is drawn. Throws Fault on a bad screenshot.
  pixels::Image picture_of(const trace::Frame& actual);
  /// Whether it shows a frame of our runtime.
  bool shows(const pixels::Image& picture, const trace::Frame& frame);

  /// Call it for every expected frame, before `examine`.
  void expect(const trace::Frame& expected);
  /// `compared` are the groups that both sides write.
  void examine(const trace::Frame& actual, const trace::Fields& compared);
  /// Returns how many pictures were compared.
  std::size_t conclude(diff::ScenarioVerdict& verdict) { return examination_.conclude(verdict); }

 private:
  Studio studio_;
  pixels::Camera camera_;
  std::optional<Screenshots> screenshots_;
  pixels::Examination examination_;
  /// The latest two that are drawn, or come just before one that is.
  std::optional<trace::Frame> expected_;
  std::optional<trace::Frame> before_;
  pixels::Scene scene_;
};

}  // namespace rigproof::run
