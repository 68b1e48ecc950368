#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "maths.h"
#include "model/names.h"
#include "rigproof/draw_list.h"

namespace rigproof::openbone::model {

struct Bone {
  /// Always an earlier bone.
  Index parent = none;
  double length = 0;
  /// Without constraints or placement.
  Matrix setup_world;
  /// The run of Document::depth_first that holds this bone and then everything below it.
  Index tree_begin = 0;
  Index tree_end = 0;
  /// Its place among the bones that constraints move, or `none`.
  Index constrained = none;
  bool skin_only = false;
};

struct Slot {
  Index bone = none;
  BlendMode blend = BlendMode::normal;
  /// The attachment names that anything in the document uses for this slot.
  std::map<std::string, Index, std::less<>> labels;
  /// Mixed into the seed of the slot's emitters.
  std::uint32_t name_hash = 0;
  /// Its place in Document::emitter_slots, or `none`.
  Index emitter = none;
  /// Where its vertices begin among a drawing's coordinates, with room for those of any attachment.
  std::size_t first_coordinate = 0;
};

/// An attachment name on one slot. Skins say which attachment it stands for.
struct Label {
  Index slot = none;
  std::string name;
};

struct Skin {
  struct Entry {
    Index label;
    Index attachment;
  };
  /// Those of one slot stand in JavaScript's order of keys, which picks the slot's hit area.
  std::vector<Entry> entries;
  std::vector<Index> bones;
  std::vector<Index> constraints;
};

/// The values of a constraint that timelines and bindings can change. Each kind names its own.
using ConstraintValues = std::array<double, 7>;

struct Ik {
  enum Value : std::uint8_t { mix, softness, bend, stretch, compress };
  bool uniform = false;
  bool volume = false;
};

inline constexpr std::size_t transform_channels = 6;

struct Transform {
  enum Value : std::uint8_t { mix, mix_rotate, mix_translate, mix_scale, mix_shear };
  struct Mapping {
    Channel from;
    Channel to;
    double scale;
    double offset;
    std::optional<double> min;
    std::optional<double> max;
  };
  std::array<double, transform_channels> offsets{};
  bool local = false;
  bool local_source = false;
  bool relative = false;
  std::vector<Mapping> mappings;
};

struct Path {
  enum Value : std::uint8_t { position, spacing, mix_rotate, mix_x, mix_y };
  enum class Spacing : std::uint8_t { length, fixed, percent, proportional };
  enum class Rotate : std::uint8_t { tangent, chain, chain_scale };
  bool position_in_percent = false;
  Spacing spacing_mode = Spacing::length;
  Rotate rotate_mode = Rotate::tangent;
  bool constant_speed = true;
  double offset_rotation = 0;
  /// Among the path constraints.
  Index place = 0;
};

struct Physics {
  enum Value : std::uint8_t { mix, inertia, strength, damping, mass, gravity, wind };
  /// How much of the simulation reaches each part of the bone.
  double x = 0;
  double y = 0;
  double rotate = 0;
  double scale_x = 0;
  double step_seconds = 1.0 / 60;
  bool volume = false;
  /// Among the physics constraints.
  Index place = 0;
};

struct Constraint {
  std::variant<Ik, Transform, Path, Physics> kind;
  std::vector<Index> bones;
  /// A bone; for a path, a slot; for physics, none.
  Index target = none;
  bool skin_only = false;
};

/// As documents spell them, in the order of Constraint::kind, of Channel and of Inherit.
inline constexpr std::array<std::string_view, 4> constraint_words{"ik", "transform", "path", "physics"};
inline constexpr std::array<std::string_view, channel_count> channel_words{
    "rotation", "x", "y", "scaleX", "scaleY", "shearY", "shearX"};
inline constexpr std::array<std::string_view, 4> inherit_words{"normal", "onlyTranslation", "noRotation",
                                                               "noScale"};
/// The names of a kind's ConstraintValues.
std::span<const std::string_view> value_words(std::size_t kind);

struct Slider {
  std::string name;
  Index animation = none;
  /// Driven by a channel of this bone, or else by one of Document::number_inputs.
  Index bone = none;
  Channel channel = ch_rotation;
  Index input = none;
  double from = 0;
  double to = 0;
  double time_from = 0;
  double time_to = 0;
  double mix = 1;
  bool loop = false;
  bool additive = false;
};

struct SlotPose {
  Color color;
  std::optional<Color> dark;
  Index label = none;
  /// Where unset, the emitter's own values apply.
  std::optional<bool> emitting;
  std::optional<double> rate;
};

struct LabelPose {
  bool deformed = false;
  std::optional<double> frame;
};

/// Everything that starts each frame at its setup value.
struct Pose {
  std::vector<Local> bones;
  std::vector<SlotPose> slots;
  std::vector<LabelPose> labels;
  std::vector<ConstraintValues> constraints;
  std::vector<Index> draw_order;
  /// The local time of the strongest animation, which sequences follow.
  std::optional<double> animation_time;
};

}  // namespace rigproof::openbone::model
