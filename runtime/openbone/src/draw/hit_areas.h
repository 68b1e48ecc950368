#pragma once

#include <vector>

#include "pose/rig.h"

namespace rigproof::openbone {

/// The polygons of a posed rig that things can hit, in buffers that it keeps.
class HitAreas {
 public:
  explicit HitAreas(const Rig& rig) : rig_(rig) {}

  void collect_boxes();
  [[nodiscard]] Bounds bounds() const { return {boxes_}; }

  /// Tests a bounding box of the slot, shown or not. Without one, it tests the outline of what is shown.
  bool hit(Index slot, Point point);

 private:
  [[nodiscard]] const model::Attachment* area_of(Index slot) const;

  const Rig& rig_;
  std::vector<Box> boxes_;
  std::vector<std::vector<double>> box_vertices_;
  std::vector<double> outline_;
};

}  // namespace rigproof::openbone
