#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rigproof/dragonbones/rig.h"

// A read-only look inside, for tools that explain a frame. A game needs none of it, and pays nothing for it.
// Things are named as in draw lists: `slot/child` inside a nested rig.
namespace rigproof::dragonbones::inspection {

/// A part of the format that can act on a frame, from the most particular to the most common.
enum class Feature : std::uint8_t {
  frame_cache,
  bone_offset,
  visibility,
  own_attachment,
  replaced_display,
  borrowed_skin,
  display_controller,
  mask_change,
  interval,
  inherit_animation,
  state_change,
  borrowed_animation,
  borrowed_rig,
  load_scale,
  query,
  path,
  ik_timeline,
  ik,
  extra_turns,
  multi_bezier,
  timeline_offset,
  timeline_scale,
  inherit_reflection,
  inherit_translation,
  inherit_rotation,
  inherit_scale,
  flip,
  linked_mesh,
  rotated_region,
  atlas_scale,
  skin,
  z_index,
  z_order,
  user_data,
  listener,
  additive,
  bone_mask,
  blend_1d,
  blend_node,
  layer,
  weight,
  seek,
  reverse,
  stop,
  speed,
  animation_scale,
  bezier,
  easing,
  deform,
  surface,
  skinning,
  trim,
  color_offset,
  blend_mode,
  alpha,
  nested_swap,
  action,
  fade,
  sound,
  frame_event,
  fade_event,
  playback_event,
  hit_test,
  bounding_box,
  display,
  color,
  skew,
  scale,
  rotate,
  translate,
  all_in_one,
  stepped,
  linear,
  loop,
  mesh,
  image,
  nested,
  hierarchy,
};

inline constexpr std::size_t feature_count = static_cast<std::size_t>(Feature::hierarchy) + 1;
using Features = std::bitset<feature_count>;

/// What acted on the latest frame.
Features features_in_use(const Rig& rig);
/// The defects whose conditions have arisen, whether or not they are switched on.
Defects defects_met(const Rig& rig);

struct Cause {
  Feature feature;
  /// Which instance of it.
  std::string detail;
};

struct Explanation {
  /// The bones that the thing is computed from, its parent first.
  std::vector<std::string> inputs;
  /// The most particular first.
  std::vector<Cause> causes;
  /// Labels and values: playheads, keys, the local pose.
  std::vector<std::pair<std::string, std::string>> facts;
};

enum class BonePart : std::uint8_t { linear, position };
enum class SlotPart : std::uint8_t { presence, vertices, color, color_offset, blend, texture };

// Each explains one thing in the latest frame. For an unknown name, that is the whole rig.
Explanation explain_bone(const Rig& rig, std::string_view name, BonePart part);
Explanation explain_slot(const Rig& rig, std::string_view name, SlotPart part);
Explanation explain_order(const Rig& rig, std::string_view slot);
/// Events are known only while the rig has a listener.
Explanation explain_event(const Rig& rig, EventType type, std::string_view name);
Explanation explain_rig(const Rig& rig);

struct PosedBone {
  /// Empty for the root rig's own, otherwise `slot/` for each host.
  std::string_view path;
  std::string_view name;
  /// To the root rig's space.
  Matrix matrix;
};

/// Replaces `bones` with all that are on show, surfaces left out. The views last until the rig next changes.
void list_bones(const Rig& rig, std::vector<PosedBone>& bones);

/// Seconds into the first pass at which any timeline has a key, ascending. Throws on an unknown name.
std::vector<double> key_times(const Asset& asset, std::string_view rig, std::string_view animation);
/// Six for a bone, and for each slot four and two a vertex of its largest display.
std::size_t values_per_frame(const Rig& rig);

/// Plays as the reference does once its `cacheFrameRate` is set to `rate`, which is above 0. That holds poses
/// for a whole cached frame, and is no quicker here.
void imitate_frame_cache(Rig& rig, double rate);

struct AtlasNeeds {
  /// The name that the skeleton gives itself, which its atlases usually repeat.
  std::string name;
  bool has_atlas = false;
  /// The regions that its images and meshes name and no atlas has. Some may repeat.
  std::vector<std::string> missing_regions;
};

AtlasNeeds atlas_needs(const Asset& asset);

}  // namespace rigproof::dragonbones::inspection
