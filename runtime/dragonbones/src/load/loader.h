#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "load/blocks.h"
#include "load/fields.h"
#include "model.h"

// The steps of loading, and what they share. JSON and binary files differ only in geometry and keys.
namespace rigproof::dragonbones::load {

using model::Index;
using model::none;

/// A track whose last key in time tweens towards one that the animation ends too soon to reach.
struct Overhang {
  model::Track track;
  bool integers = false;
  /// Where that key's numbers would start in the reference's storage.
  std::size_t position = 0;
};

/// The reference packs all keys of a JSON file into three arrays, and some of its defects read the wrong
/// part of them. This is as much of that packing as it takes to read the same.
struct Packing {
  std::vector<std::int16_t> key_words;
  std::size_t integers = 0;
  std::size_t floats = 0;
  std::size_t geometry_words = 0;
  /// Those of the animation that is being read.
  std::vector<float> animation_floats;
  std::vector<Overhang> overhangs;
};

/// How a weighted mesh of a JSON file was posed when it was bound. Its deform keys are in that space.
struct BindPose {
  Matrix mesh;
  /// For each weight, from the armature's space to the bone's.
  std::vector<Index> bone_of_weight;
  std::vector<Matrix> to_bone;
};

/// The lists that reading one track needs, kept so that the next allocates nothing.
struct TrackScratch {
  std::vector<json::View> sources;
  std::vector<double> durations;
};

struct FileLoad {
  explicit FileLoad(model::Model& target) : model(target), warnings(target.warnings, target.unread) {}

  /// Counts numbers against the asset's limit, before they are stored.
  void spend(std::size_t values, const Fields& where);

  model::Model& model;
  Warnings warnings;
  /// Set for a binary file.
  std::optional<Blocks> blocks;
  std::map<Index, BindPose> bind_poses;
  Packing packing;
  TrackScratch scratch;
  std::size_t spent = 0;
};

struct ArmatureLoad {
  void warn(const std::string& message) const;
  /// Warns if an earlier thing of this kind has the name. The reference keeps the first.
  bool is_new(model::Names& names, const std::string& name, std::string_view kind) const;

  FileLoad& file;
  model::Armature& armature;
  /// The bone at each position of the file's list, repeated names included.
  std::vector<Index> bone_at;
  model::Names constraint_names;
  model::Names ik_names;
  /// Made once a timeline needs it.
  std::optional<model::Names> last_attachment_named;
  /// By skin and slot, for the lists of displays that have been searched.
  std::map<std::pair<Index, Index>, model::Names> display_names;
  /// Deform tracks of a binary file name their geometry by its place in the file.
  std::map<Index, Index> geometry_at_offset;
  /// What a slot of an older file tells its first armature to play.
  std::map<Index, std::vector<model::Action>> slot_actions;
};

void read_atlas(FileLoad& file, const Fields& atlas);
inline bool is_textured(const model::Attachment& attachment) {
  using Kind = model::Attachment::Kind;
  return attachment.kind == Kind::image || attachment.kind == Kind::mesh;
}
/// Gives an image or a mesh its region, corners and texture coordinates.
void place_in_atlas(FileLoad& file, model::Attachment& attachment);
/// From a pair for each vertex within the region, to one across its page.
std::vector<double> page_uvs(const model::Page& page, const model::Region& region,
                             std::span<const float> own);

/// Applies `Model::scale` to the pages, of which the first `embedded` are the skeleton's own.
void scale_pages(model::Model& model, std::size_t embedded, double atlas_scale);
/// Applies it to all else.
void scale_lengths(FileLoad& file, std::size_t embedded);

/// Bones, surfaces and IK constraints, in the order in which they are solved.
void read_bones(ArmatureLoad& load, const Fields& armature);
void read_slots(ArmatureLoad& load, const Fields& armature);
void read_skins(ArmatureLoad& load, const Fields& armature);
void read_path_constraints(ArmatureLoad& load, const Fields& armature);
void read_animations(ArmatureLoad& load, const Fields& armature);

/// The attachment of this name that a skin gives a slot, or `none`. All skins must have been read.
Index find_attachment(ArmatureLoad& load, Index skin, Index slot, std::string_view name);
model::Tint read_tint(const std::optional<Fields>& color);

/// The actions under `key`, a name or a list. `defaults` has the kind, bone and slot of those that give none.
std::vector<model::Action> read_actions(const ArmatureLoad& load, const Fields& owner, std::string_view key,
                                        const model::Action& defaults = {});

/// Adds a geometry to the model and returns its index. Notes in `attachment` whether it is skinned.
Index read_geometry(ArmatureLoad& load, const Fields& owner, model::Attachment& attachment);

inline bool can_ease(model::Channel channel) {
  using model::Channel;
  return channel != Channel::cues && channel != Channel::z_order && channel != Channel::display;
}

inline bool is_stored_as_floats(model::Channel channel) {
  using model::Channel;
  return (channel >= Channel::transform && channel <= Channel::scale) || channel == Channel::deform ||
         channel == Channel::surface;
}

inline void note_unknown_channel(const Fields& where, int number) {
  where.unread("type", "a timeline of type " + std::to_string(number));
}

/// Sets a track's own speed and shift from the hundredths in which files keep them.
void set_pace(model::Track& track, std::uint16_t stretch, std::uint16_t shift);

/// What a timeline is named after. Several tracks share one, so it is looked up once.
class TrackTarget {
 public:
  explicit TrackTarget(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  /// `names` must not have gained this name since the last call.
  Index find_in(const model::Names& names) {
    if (searched_ != &names) index_ = names.find(name_);
    searched_ = &names;
    return index_;
  }

 private:
  std::string name_;
  const model::Names* searched_ = nullptr;
  Index index_ = none;
};

/// An animation whose children are still known by name.
struct AnimationLoad {
  /// Files a track under the bone, slot, constraint or child of that name, if there is one that it suits.
  void add(const ArmatureLoad& load, model::Track track, TrackTarget& target);
  void add(const ArmatureLoad& load, const model::Track& track, std::string name) {
    TrackTarget target(std::move(name));
    add(load, track, target);
  }

  model::Animation animation;
  std::vector<std::string> child_names;
  model::Names child_indices;
};

void read_json_tracks(ArmatureLoad& load, const Fields& source, AnimationLoad& target);
void read_binary_tracks(ArmatureLoad& load, const Fields& source, AnimationLoad& target);
/// Settles what the keys in `Packing::overhangs` tween towards, once the whole file is read.
void settle_overhangs(FileLoad& file);

/// Notes what format 6.0 and others have added to the file, and would change how it plays.
void note_newer_content(const Fields& root);
/// The same for the speed, shift and looping that 6.0 gives each list of keys.
void note_timeline_config(const Fields& timeline, std::string_view list);

/// Resolves nested armatures, and refuses cycles and rigs beyond the limits.
void link_armatures(FileLoad& file, const std::vector<Fields>& sources);

}  // namespace rigproof::dragonbones::load
