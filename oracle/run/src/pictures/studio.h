#pragma once

#include <map>
#include <memory>

#include "judge/native_run.h"
#include "pictures/texture_shelf.h"

namespace rigproof::run {

struct JobSources;

/// What the format's descriptor says, or rules that add nothing.
const pixels::DrawingRules& drawing_rules_of(const Format& format);

/// Turns the frames of one job into scenes.
class Studio {
 public:
  /// Reads all of `frames` to choose the camera, and loads their textures. Throws as a trace does, and Error
  /// where there can be no picture.
  Studio(const JobSources& sources, trace::FrameSource& frames);

  /// The groups that a trace needs for pictures.
  static trace::Fields needed_groups() { return {"slots", "texture", "uvs", "indices"}; }

  [[nodiscard]] const pixels::CameraPlanner& planner() const { return planner_; }
  /// Throws Error on a missing or broken texture.
  void load_textures();

  /// Adds what the format's rules need and the source of the frames does not write. Frames come in order.
  void supplement(trace::Frame& frame);
  [[nodiscard]] pixels::Scene scene_of(const trace::Frame& frame, const pixels::Camera& camera);

 private:
  void note_units(const JobSources& sources);

  const pixels::DrawingRules& rules_;
  std::shared_ptr<TextureShelf> textures_;
  bool nearest_;
  pixels::CameraPlanner planner_;
  /// By texture, whether u, and v, are in pixels.
  std::map<std::string, std::pair<bool, bool>, std::less<>> in_pixels_;
  trace::Fields borrowed_;
  std::unique_ptr<NativeRun> lender_;
  std::size_t frames_lent_ = 0;
};

}  // namespace rigproof::run
