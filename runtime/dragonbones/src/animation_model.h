#pragma once

#include <cstdint>
#include <limits>

#include <string>
#include <vector>

#include "rigproof/dragonbones/defects.h"

// The part of the model that holds animations.
namespace rigproof::dragonbones::model {

using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

/// What a track drives, under the format's own numbers.
enum class Channel : std::uint8_t {
  cues = 0,
  z_order = 1,
  transform = 10,
  translate = 11,
  rotate = 12,
  scale = 13,
  display = 20,
  tint = 21,
  deform = 22,
  z_index = 23,
  slot_alpha = 24,
  ik = 30,
  progress = 40,
  weight = 41,
  parameter = 42,
  surface = 50,
  bone_alpha = 60,
};

/// The first six are the format's own numbers. `misread_curve` is a defect: see `ease`.
enum class Easing : std::uint8_t { hold, linear, curve, quad_in, quad_out, sine_in_out, misread_curve };

struct Key {
  std::int32_t frame = 0;
  /// The first frame that shows this key. No two keys share one.
  std::int32_t shown_from = 0;
  Easing easing = Easing::hold;
  /// The key asks for extra whole turns on the way to the next.
  bool spins = false;
  /// Of the quadratic and sine easings, in percent.
  std::int16_t strength = 0;
  /// A curve's samples in `Model::values`, in ten-thousandths, with both ends.
  Index first_sample = 0;
  Index sample_count = 0;
  Defects flaws;
};

/// The format calls it a timeline.
struct Track {
  Channel channel = Channel::cues;
  /// A bone, a slot, an IK constraint or an animation.
  Index target = 0;
  Index first_key = 0;
  Index key_count = 0;
  /// Each key has `width` numbers in `Model::values`. A z-order key starts with 0 if it restores the setup
  /// order, and a cue has the first and the count of its entries in `Animation::cue_actions`.
  Index first_value = 0;
  Index width = 0;
  /// What a deform track applies to.
  Index geometry = none;
  Defects flaws;
  double speed = 1;
  /// In passes of the animation.
  double shift = 0;
  /// Where a blend node's child stands on the parameter's axis.
  double position = 0;
};

struct Action;
struct Armature;
struct Model;

struct Animation {
  std::string name;
  double frames = 0;
  double duration = 0;
  double times = 1;
  double fade_in = 0;
  double stretch = 1;
  bool blends_1d = false;
  /// Each has no keys if the animation lacks it.
  Track cues;
  Track z_order;
  std::vector<Index> cue_actions;
  /// Sorted by target, and otherwise in the order in which they apply.
  std::vector<Track> bone_tracks;
  std::vector<Track> slot_tracks;
  std::vector<Track> ik_tracks;
  /// Those of one child animation stand together, in the order in which the children start.
  std::vector<Track> child_tracks;

  // What playing needs of its file. It may run on a rig of another.
  const Model* model = nullptr;
  const Armature* owner = nullptr;
  const Action* actions = nullptr;
  double frame_rate = 24;
  double frame_seconds = 1.0 / 24;
};

}  // namespace rigproof::dragonbones::model
