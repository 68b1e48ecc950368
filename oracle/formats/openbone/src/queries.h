#pragma once

#include <vector>

#include "common/json_value.h"
#include "rigproof/openbone/instance.h"

namespace rigproof::openbone::harness {

/// The questions that a scenario asks of the bounding boxes in every frame.
class Queries {
 public:
  Queries() = default;
  /// From `{"points", "segments", "aabbs", "others"}`, of which any may be left out.
  explicit Queries(json::View source);

  /// The group `bounds`.
  json::Value answer(const Bounds& bounds, const Asset& asset);

 private:
  std::vector<Point> points_;
  /// From `min` to `max`.
  std::vector<Rect> segments_;
  std::vector<Rect> rectangles_;
  std::vector<Point> other_places_;
  /// A copy of the rig at each of those places, in its setup pose.
  std::vector<Instance> others_;
};

}  // namespace rigproof::openbone::harness
