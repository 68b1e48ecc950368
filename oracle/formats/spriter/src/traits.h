#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "diff/insight.h"
#include "inspect/inspection.h"

namespace rigproof::formats::spriter_parts {

/// The features, the most particular first, then from `mainline_curves_defect` on the defects.
enum class Trait : std::uint8_t {
  blend,
  sub_entity,
  character_map,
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

  mainline_curves_defect,
  coarse_bezier_defect,
  small_changes_defect,
  late_timeline_defect,
  zero_span_defect,
  zero_scale_defect,
  lost_keys_defect,
  long_step_defect,
  missing_pivot_defect,
  sliding_pivot_defect,
  map_pivot_defect,
  box_pivot_defect,
  stepped_variables_defect,
  silent_sound_defect,
  no_sub_entities_defect,
  no_blending_defect,
  no_reverse_defect,
  empty_character_map_defect,
  object_metadata_defect,
  unusual_layout_defect,
};

inline constexpr auto feature_count = static_cast<std::size_t>(Trait::mainline_curves_defect);
inline constexpr auto trait_count = static_cast<std::size_t>(Trait::unusual_layout_defect) + 1;

struct Traits {
  std::bitset<trait_count> bits;

  void add(Trait trait, bool holds = true) {
    if (holds) bits.set(static_cast<std::size_t>(trait));
  }
  [[nodiscard]] bool has(Trait trait) const { return bits[static_cast<std::size_t>(trait)]; }
};

/// In the order of `Trait`.
const std::vector<diff::Feature>& features();
const std::vector<diff::Defect>& defects();

/// What acts on one part in the latest frame.
Traits traits_of(const spriter::State& state, const spriter::Part& part);
/// What acts on the whole rig: its clock, its lines and its order.
Traits traits_of(const spriter::State& state);

diff::Insight inspect(const spriter::State& state, const diff::Subject& subject);

}  // namespace rigproof::formats::spriter_parts
