#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "diff/witness.h"
#include "trace/frame.h"

namespace rigproof::diff {

/// The largest coordinates that have gone into each bone and slot in one scenario. Rounding errors are in
/// proportion to these, and not to the result: a child at -1000 under a parent at 1000 stands at 0. The
/// rounding of the clock shows in proportion to their speed.
class Magnitudes {
 public:
  /// Some numbers, and the most that any of them has changed since the frame before.
  struct Motion {
    std::vector<double> latest;
    double speed = 0;

    void move_to(std::span<const double> numbers, double frames);
  };

  struct Thing {
    /// The largest coordinate so far of the bones that it is known to be computed from. A bone counts itself.
    double inherited = 0;
    /// For a slot, the largest coordinate so far of its own vertices.
    double extent = 0;
    Motion position;
    Motion linear;
    /// The count of frames when its inputs were last followed. 0 if they never were.
    std::size_t followed_at = 0;
  };

  /// Call with each of the reference's frames.
  void observe(const trace::Frame& expected);

  /// For a bone, a nested bone or a slot of the latest frame.
  [[nodiscard]] const Thing& of(std::string_view kind, const std::string& name) { return entry(kind, name); }
  /// Brings the thing up to date with all the bones that it is computed from, directly or not.
  void follow_inputs(const Subject& subject, const Witness& witness);

  /// The largest coordinate so far of the whole rig.
  [[nodiscard]] double extent() const { return extent_; }
  [[nodiscard]] std::size_t inspections() const { return inspections_; }

 private:
  using Things = std::unordered_map<std::string, Thing>;

  Thing& entry(std::string_view kind, const std::string& name);

  Things bones_;
  Things nested_bones_;
  Things slots_;
  double extent_ = 0;
  std::size_t inspections_ = 0;
  std::size_t frames_ = 0;
  std::size_t latest_number_ = 0;
};

/// The larger of |x| and |y|, leaving out what is not finite. A rotation mixes the two.
double magnitude_of(double x, double y);

}  // namespace rigproof::diff
