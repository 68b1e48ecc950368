#include "pictures/picture_judge.h"

#include "adapter/fault.h"
#include "judge/job_sources.h"
#include "pixels/comparison.h"
#include "pixels/port_frame.h"
#include "pixels/rasteriser.h"
#include "rigproof/error.h"

namespace rigproof::run {
namespace {

Studio studio_of_reference(const JobSources& sources) {
  try {
    return {sources, *sources.reference()};
  } catch (const std::exception&) {
    throw Error(reference_failure(current_fault()));
  }
}

}  // namespace

PictureJudge::PictureJudge(const JobSources& sources)
    : studio_(studio_of_reference(sources)),
      camera_(studio_.planner().camera_for(studio_.planner().telling_frames(), sources.plan.verdict.y_up)) {
  studio_.load_textures();
}

bool PictureJudge::draws(std::size_t frame) const {
  return std::ranges::binary_search(camera_.frames, frame);
}

pixels::Image PictureJudge::picture_of(const trace::Frame& actual) {
  return screenshots_ ? screenshots_->read(actual, camera_.size)
                      : pixels::draw(studio_.scene_of(actual, camera_));
}

bool PictureJudge::shows(const pixels::Image& picture, const trace::Frame& frame) {
  return pixels::compare(studio_.scene_of(frame, camera_), picture).agrees;
}

void PictureJudge::expect(const trace::Frame& expected) {
  if (!draws(expected.number) && !draws(expected.number + 1)) return;
  before_ = std::move(expected_);
  studio_.supplement(expected_.emplace(expected));
  if (draws(expected.number)) scene_ = studio_.scene_of(*expected_, camera_);
}

void PictureJudge::examine(const trace::Frame& actual, const trace::Fields& compared) {
  if (!expected_ || !draws(actual.number)) return;
  const auto previous = [&]() -> std::optional<pixels::Scene> {
    if (!before_ || before_->number + 1 != actual.number) return std::nullopt;
    return studio_.scene_of(*before_, camera_);
  };
  const auto of_port = [&]() -> std::optional<pixels::Scene> {
    if (!trace::contains(compared, "slots")) return std::nullopt;
    try {
      return studio_.scene_of(pixels::port_frame(*expected_, actual, compared), camera_);
    } catch (const Error&) {
      return std::nullopt;  // Its slots cannot be drawn, and their own comparison says why.
    }
  };
  examination_.examine({actual.number, scene_, picture_of(actual), previous, of_port});
}

}  // namespace rigproof::run
