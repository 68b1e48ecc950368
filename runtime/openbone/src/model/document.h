#pragma once

#include "model/animation.h"
#include "model/attachment.h"
#include "model/machine.h"
#include "model/skeleton.h"
#include "rigproof/openbone/asset.h"

namespace rigproof::openbone::model {

inline constexpr Index master_bus = 0;

/// A loaded document. Every index in it is valid, or `none` where its comment or default says so.
struct Document {
  std::string file;
  Contents contents;

  Names bone_names;
  std::vector<Bone> bones;
  std::vector<Index> depth_first;
  Names slot_names;
  std::vector<Slot> slots;
  std::vector<Label> labels;
  std::vector<Attachment> attachments;
  /// The slots on which some skin has an emitter.
  std::vector<Index> emitter_slots;
  /// How many slots can draw an item, and the room that their vertices and those of masks need.
  Index drawing_slots = 0;
  std::size_t coordinates = 0;
  Names skin_names;
  std::vector<Skin> skins;
  Names constraint_names;
  std::vector<Constraint> constraints;
  /// Without those that lack a bone or a target.
  std::vector<Index> solve_order;
  Index constrained_bones = 0;
  Index path_constraints = 0;
  Index physics_constraints = 0;
  std::vector<Slider> sliders;
  /// 1 at a `referenceScale` of 100.
  double unit_scale = 1;
  Pose setup;
  /// By bone, in that pose.
  std::vector<Axes> setup_axes;
  /// About how many steps a seek takes for each step of the particles, without the animations' own.
  double replay_work = 0;

  Names event_names;
  std::vector<EventType> events;
  Names animation_names;
  std::vector<Animation> animations;

  Names bus_names;
  Names sound_names;
  Names audio_file_names;
  /// The document's sounds, and then one with default settings for each audio file.
  std::vector<Sound> sounds;

  Names machine_names;
  std::vector<Machine> machines;
  /// The defaults of every machine's number inputs, which sliders and sequences read.
  std::vector<double> number_inputs;
  /// What text shows while no machine runs.
  std::map<std::string, InputValue, std::less<>> input_defaults;
  Names script_names;
  std::vector<std::string> scripts;

  /// A sound or an audio file, by id or name.
  [[nodiscard]] Index find_sound(std::string_view reference) const;
};

}  // namespace rigproof::openbone::model
