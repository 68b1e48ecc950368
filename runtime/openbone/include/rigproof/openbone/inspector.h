#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rigproof/openbone/instance.h"

// A read-only view of an instance's insides, for diagnosis. A game has no need of it.
namespace rigproof::openbone {

/// The parts of the format that can be got wrong one by one.
enum class Feature : std::uint8_t {
  hierarchy,
  shear,
  inherit_only_translation,
  inherit_no_rotation,
  inherit_no_scale,
  placement,
  skin,
  skin_bone,
  bone_timeline,
  inherit_timeline,
  color_timeline,
  attachment_timeline,
  constraint_timeline,
  draw_order,
  bezier,
  stepped,
  loop,
  tracks,
  cross_fade,
  mix_out,
  queue,
  seek,
  event,
  audio,
  slider,
  additive_slider,
  ik_one_bone,
  ik_two_bones,
  ik_softness,
  ik_stretch,
  transform_world,
  transform_local,
  transform_mapping,
  path,
  physics,
  constraint_order,
  region,
  mesh,
  weights,
  deform,
  linked_mesh,
  shape,
  sequence,
  clipping,
  dark_color,
  blend_mode,
  atlas,
  atlas_trim,
  atlas_rotation,
  atlas_polygon,
  particles,
  text,
  bounding_box,
  state_machine,
  blend_state,
  transition,
  listener,
  binding,
  script,
};
inline constexpr std::size_t feature_count = static_cast<std::size_t>(Feature::script) + 1;
using FeatureSet = std::bitset<feature_count>;

/// Why one thing is as it is in the latest frame.
struct Explanation {
  /// The bones that it is computed from, as indices into Contents::bones.
  std::vector<std::size_t> inputs;
  /// What acts on it, the most particular first, and which instance of that feature it is.
  std::vector<std::pair<Feature, std::string>> influences;
  /// Labels and values.
  std::vector<std::pair<std::string, std::string>> facts;
};

class Inspector {
 public:
  enum class BonePart : std::uint8_t { any, linear, position };
  enum class SlotPart : std::uint8_t { any, vertices, color, texture, presence };

  /// The instance must outlive the inspector.
  explicit Inspector(const Instance& instance);

  /// The times at which an animation has keys, ascending, and about how many numbers a frame has.
  static std::span<const double> key_times(const Asset& asset, std::size_t animation);
  static std::size_t values_per_frame(const Asset& asset);

  /// A document of either encoding as JSON text, for tools that edit it. Throws Error, naming `file`.
  static std::string json_text(std::string_view bytes, const std::string& file);

  /// Everything that acted on the latest frame.
  [[nodiscard]] FeatureSet features() const;

  /// An index that is out of range gives what `rig` does.
  [[nodiscard]] Explanation bone(std::size_t index, BonePart part) const;
  [[nodiscard]] Explanation slot(std::size_t index, SlotPart part) const;
  [[nodiscard]] Explanation draw_order() const;
  /// An empty name stands for every event.
  [[nodiscard]] Explanation event(std::string_view name) const;
  [[nodiscard]] Explanation audio() const;
  /// Every attachment of that kind that is shown.
  [[nodiscard]] Explanation attachments(AttachmentKind kind) const;
  /// The playheads, and the state machine if one runs.
  [[nodiscard]] Explanation rig() const;

 private:
  const Engine& engine_;
};

}  // namespace rigproof::openbone
