#pragma once

namespace rigproof::spriter {

/// Faults of SBC Games' player that an instance can reproduce, to be compared with it. A game leaves them
/// off. docs/spriter.md describes each.
struct Defects {
  bool mainline_curves = false;
  bool coarse_bezier = false;
  bool small_changes = false;
  bool late_timeline = false;
  bool zero_span = false;
  bool zero_scale = false;
  bool lost_keys = false;
  bool long_step = false;
  bool missing_pivot = false;
  bool sliding_pivot = false;
  bool map_pivot = false;
  bool box_pivot = false;
  bool stepped_variables = false;
  bool silent_sound = false;
  /// Covers every pivot but those that `sliding_pivot` does.
  bool tweened_pivot = false;

  static constexpr Defects all() {
    return {true, true, true, true, true, true, true, true, true, true, true, true, true, true, true};
  }
};

}  // namespace rigproof::spriter
