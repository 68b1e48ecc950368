#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace rigproof::dragonbones {

/// An outright fault of the DragonBones JS core 5.7. The library plays correctly unless asked to reproduce
/// one. docs/dragonbones-quirks.md describes each.
enum class Defect : std::uint8_t {
  shared_deform,
  deform_reset,
  stale_deform,
  stale_placement,
  linked_mesh,
  null_display,
  curve_segments,
  curve_ends,
  keys_past_end,
  ik_hold_key,
  additive_ignored,
  nested_alpha,
  empty_slot,
  stale_box,
  polygon_bounds,
  vertical_hit,
  path_vertices,
  path_overrun,
  surface_cells,
  wrapped_offset,
  skew_long_way,
  stuck_display,
  nested_namesake,
  skinless_donor,
  partial_scale,
};

inline constexpr std::size_t defect_count = static_cast<std::size_t>(Defect::partial_scale) + 1;

/// The enumerator's name with hyphens: `shared-deform`.
std::string_view name_of(Defect defect);
/// What goes wrong, in one sentence.
std::string_view summary_of(Defect defect);

/// A set of defects, empty by default.
class Defects {
 public:
  constexpr Defects() = default;
  constexpr Defects(std::initializer_list<Defect> defects) {
    for (const Defect defect : defects) add(defect);
  }
  /// Plays exactly as the JS core does.
  static constexpr Defects all() {
    Defects defects;
    defects.bits_ = (1U << defect_count) - 1;
    return defects;
  }

  constexpr void add(Defect defect) { bits_ |= bit(defect); }
  constexpr void add(Defects others) { bits_ |= others.bits_; }
  constexpr void remove(Defect defect) { bits_ &= ~bit(defect); }
  [[nodiscard]] constexpr bool has(Defect defect) const { return (bits_ & bit(defect)) != 0; }

  friend bool operator==(const Defects&, const Defects&) = default;

 private:
  static constexpr std::uint32_t bit(Defect defect) { return 1U << static_cast<unsigned>(defect); }

  std::uint32_t bits_ = 0;
};

}  // namespace rigproof::dragonbones
