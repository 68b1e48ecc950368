#include "run/render.h"

#include <fmt/core.h>

#include "judge/solo.h"
#include "pictures/studio.h"
#include "pixels/rasteriser.h"
#include "rigproof/error.h"
#include "rigproof/support/wording.h"
#include "scenarios/spread.h"

namespace rigproof::run {
namespace {

constexpr int sheet_columns = 4;
constexpr std::size_t max_sheet_frames = 16;

pixels::Camera camera_for_frame(const pixels::CameraPlanner& planner, std::size_t frame, bool y_up) {
  // As in a check, and wider only if this frame needs it.
  std::vector<std::size_t> fitted = planner.telling_frames();
  fitted.push_back(frame);
  pixels::Camera camera = planner.camera_for(fitted, y_up);
  camera.frames = {frame};
  return camera;
}

pixels::Camera camera_for_sheet(const pixels::CameraPlanner& planner, bool y_up) {
  return planner.camera_for(scenarios::evenly_spread_to_last(planner.distinct_frames(), max_sheet_frames),
                            y_up, {320, 320});
}

pixels::Image in_rows(const std::vector<pixels::Image>& pictures) {
  constexpr int gap = 2;
  const auto count = static_cast<int>(pictures.size());
  const auto [width, height] = pictures.front().size;
  pixels::Image sheet({std::min(count, sheet_columns) * (width + gap) - gap,
                       (count + sheet_columns - 1) / sheet_columns * (height + gap) - gap},
                      pixels::pixel_of(32, 32, 32));
  for (int i = 0; i < count; ++i) {
    for (int y = 0; y < height; ++y) {
      std::copy_n(&pictures[i].pixels[static_cast<std::size_t>(y) * width], width,
                  &sheet.at(i % sheet_columns * (width + gap), i / sheet_columns * (height + gap) + y));
    }
  }
  return sheet;
}

using Framing = std::function<pixels::Camera(const pixels::CameraPlanner&, bool y_up)>;

/// The scenes of the camera's frames, by number, and what holds their textures.
struct Shoot {
  Studio studio;
  std::map<std::size_t, pixels::Scene> scenes;
};

Shoot shoot(const Settings& settings, Formats formats, bool with_reference, const Framing& framing) {
  Solo solo(settings, formats, with_reference ? Solo::Side::reference : Solo::Side::ours,
            "pass --with reference");
  const std::string& file = solo.file();
  const JobSources& sources = solo.sources();
  const auto blaming_the_side = [&](const auto& read) {
    try {
      return read();
    } catch (const std::exception&) {
      throw solo.blame();
    }
  };
  const auto play = [&] { return solo.play().frames; };
  Shoot shot{blaming_the_side([&] { return Studio(sources, *play()); })};
  const pixels::Camera camera = framing(shot.studio.planner(), sources.plan.verdict.y_up);
  if (camera.frames.empty()) throw Error(file, "has no frame with finite numbers to draw");
  const auto source = blaming_the_side(play);
  for (trace::Frame played; blaming_the_side([&] { return source->next(played); });) {
    if (!std::ranges::binary_search(camera.frames, played.number)) continue;
    shot.studio.supplement(played);
    shot.scenes.emplace(played.number, shot.studio.scene_of(played, camera));
  }
  if (!shot.scenes.empty()) return shot;
  const std::size_t frames = sources.job.scenario.frames();
  throw Error(file, fmt::format("has no frame {}: {}", camera.frames.front(),
                                camera.frames.front() < frames
                                    ? "its reference has only samples"
                                    : "it has " + counted(frames, "frame") + ", numbered from 0"));
}

}  // namespace

Rendering render(const Settings& settings, Formats formats, bool with_reference,
                 std::optional<std::size_t> frame) {
  const Shoot shot =
      shoot(settings, formats, with_reference, [&](const pixels::CameraPlanner& planner, bool y_up) {
        return frame ? camera_for_frame(planner, *frame, y_up) : camera_for_sheet(planner, y_up);
      });
  Rendering rendering;
  std::vector<pixels::Image> pictures;
  for (const auto& [number, scene] : shot.scenes) {
    rendering.frames.push_back(number);
    for (const pixels::UnknownArea& area : scene.unknown) {
      if (!area.is_drawn) rendering.not_drawn.insert(area.what);
    }
    pictures.push_back(pixels::draw(scene));
  }
  rendering.image = in_rows(pictures);
  return rendering;
}

double milliseconds_per_picture(const Settings& settings, Formats formats, double seconds) {
  const Shoot shot = shoot(settings, formats, false, [](const pixels::CameraPlanner& planner, bool y_up) {
    return planner.camera_for(planner.telling_frames(), y_up);
  });
  using Milliseconds = std::chrono::duration<double, std::milli>;
  Milliseconds best = Milliseconds::max();
  const auto end = os::Clock::now() + std::chrono::duration<double>(seconds);
  // The first pass also premultiplies the textures.
  for (int pass = 0; pass < 2 || os::Clock::now() < end; ++pass) {
    const auto start = os::Clock::now();
    for (const auto& [number, scene] : shot.scenes) pixels::draw(scene);
    best = std::min<Milliseconds>(best, os::Clock::now() - start);
  }
  return best.count() / static_cast<double>(shot.scenes.size());
}

}  // namespace rigproof::run
