#pragma once

#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "pixels/image.h"
#include "trace/frame.h"

namespace rigproof::pixels {

struct Camera {
  /// A middle grey, on which both dark and bright fringes show.
  static constexpr Pixel background = pixel_of(102, 102, 102);

  Size size{512, 512};
  /// From the rig's space to the picture's.
  Matrix matrix;
  /// The numbers of the frames to draw, ascending.
  std::vector<std::size_t> frames;
};

/// A request's `camera`.
json::Value to_json(const Camera& camera, const std::string& folder);

/// Looks over a scenario's frames, to choose which to draw and from where.
class CameraPlanner {
 public:
  void add(const trace::Frame& frame);

  /// A few frames that between them show all that the scenario draws, as far as a few can.
  [[nodiscard]] std::vector<std::size_t> telling_frames() const;
  /// All that differ from the one before and have only finite numbers.
  [[nodiscard]] std::vector<std::size_t> distinct_frames() const;
  /// Fits these frames into a picture.
  [[nodiscard]] Camera camera_for(std::vector<std::size_t> frames, bool y_up,
                                  Size size = Camera().size) const;
  [[nodiscard]] const std::set<std::string>& textures() const { return textures_; }

 private:
  struct Bounds {
    Point low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    Point high{-low.x, -low.y};

    void add(Point point);
    [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  };
  struct Pose {
    std::size_t number = 0;
    Bounds visible;
    Bounds all;
  };
  /// Hashes of what a renderer has to get right, ascending: a slot's image, tint or blend mode, two slots
  /// in a row.
  using DrawFacts = std::vector<std::uint64_t>;
  /// The first run of poses that have the same facts.
  struct Run {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  std::vector<Pose> poses_;
  std::uint64_t latest_pose_ = 0;
  std::map<DrawFacts, Run> runs_;
  std::set<std::string> textures_;
};

}  // namespace rigproof::pixels
