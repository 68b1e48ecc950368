#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "access.h"
#include "inspect/inspector.h"

namespace rigproof::spriter::inspection {

/// In the order of `features()`: the most particular first.
enum class Feature : std::uint8_t {
  blend,
  sub_entity,
  character_map,
  bone_offset,
  mainline_curve,
  instant,
  quadratic,
  cubic,
  quartic,
  quintic,
  bezier,
  shared_key_time,
  late_timeline,
  pivot_tween,
  negative_scale,
  spin,
  loop_tween,
  reparenting,
  project_region,
  unsized_atlas,
  atlas,
  image_swap,
  key_pivot,
  default_pivot,
  placement,
  parent_scale,
  alpha,
  z_order,
  linear,
  parenting,
  box,
  point,
  event,
  sound,
  variable,
  tag,
  object_metadata,
  reverse,
  seek,
  speed,
  finish,
  loop,
};

/// In the order of `defects()`, which holds the choices too.
enum class Defect : std::uint8_t {
  mainline_curves,
  coarse_bezier,
  small_changes,
  late_timeline,
  zero_span,
  zero_scale,
  lost_keys,
  long_step,
  missing_pivot,
  sliding_pivot,
  map_pivot,
  box_pivot,
  stepped_variables,
  silent_sound,
  tweened_pivot,
  zero_size,
  z_index_order,
  metadata_events,
  no_sub_entities,
  no_blending,
  no_reverse,
  empty_character_map,
  object_metadata,
  unusual_layout,
};

inline constexpr auto feature_count = static_cast<std::size_t>(Feature::loop) + 1;
inline constexpr auto defect_count = static_cast<std::size_t>(Defect::unusual_layout) + 1;

std::string_view feature_name(Feature feature);
std::string_view defect_name(Defect defect);

/// The features that act, and the defects whose conditions arise. Those conditions must hold wherever the
/// switch changes the frame, however the others are set.
struct Activity {
  std::bitset<feature_count> features;
  std::bitset<defect_count> defects;

  void add(Feature feature, bool holds = true) {
    if (holds) features.set(static_cast<std::size_t>(feature));
  }
  void add(Defect defect, bool holds = true) {
    if (holds) defects.set(static_cast<std::size_t>(defect));
  }
  [[nodiscard]] bool has(Feature feature) const { return features[static_cast<std::size_t>(feature)]; }
};

/// A part with all that the latest frame worked out for it.
struct PosedPart : Part {
  std::string_view name;
  bool nested = false;
  Moment moment;
  Sample sample;
  /// In the rig's space: its own and its parent's.
  Point scale;
  Point parent_scale;
  double alpha = 1;
};

/// Works the parts of an instance out again, once for each frame.
class PosedParts {
 public:
  std::span<const PosedPart> of(const State& state);

 private:
  std::vector<PosedPart> parts_;
  std::vector<World> worlds_;
  std::vector<double> angles_;
  std::optional<std::uint64_t> frame_;
};

/// What acts on one part in the latest frame.
Activity activity_of(const State& state, const PosedPart& part);
/// What acts on the whole rig: its clock, its lines and its order.
Activity activity_of(const State& state);

}  // namespace rigproof::spriter::inspection
