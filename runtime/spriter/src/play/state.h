#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "play/playhead.h"
#include "play/sample.h"
#include "rigproof/spriter/instance.h"

namespace rigproof::spriter {

/// A sub-entity in one place of the tree, made when it is first shown.
struct Guest {
  /// `host/`, and the names of the entity's objects and lines with that before them.
  std::string prefix;
  std::vector<std::string> object_names;
  std::map<const Line*, std::string> line_names;
  /// What it last showed, and in which frame.
  const Animation* animation = nullptr;
  double time = 0;
  std::uint64_t frame = 0;
};

/// Which guest (null for the instance's own entity), which of its objects, and which entity is shown there.
using GuestPlace = std::tuple<const Guest*, Index, Index>;

/// A bone or object of the current frame. What a sub-entity shows follows its host.
struct Part {
  std::string_view name;
  /// Bones are `Kind::bone`, whatever their timeline says.
  Kind kind = Kind::bone;
  bool nested = false;
  /// The part that it hangs from: a bone, or the host of its sub-entity.
  Index parent = none;
  Moment moment;
  Sample sample;
  /// In the rig's space, before its placement.
  Pose world;
  double sine = 0;
  double cosine = 1;
};

/// The second animation of a fade or a blend.
struct Mix {
  /// Without an animation when nothing is mixed in.
  Playhead playhead;
  /// Its share of the pose.
  double weight = 0;
  /// Milliseconds. A blend has no duration.
  double fade_duration = 0;
  double fade_elapsed = 0;
};

struct State {
  std::shared_ptr<const Project> project;
  const Entity* entity = nullptr;
  Defects defects;
  Choices choices;

  Playhead playhead;
  Mix mix;
  double speed = 1;
  bool paused = false;
  bool stopped = false;
  bool ends_on_reaching = false;
  Placement placement;
  Matrix placement_matrix;
  std::vector<const CharacterMap*> character_maps;
  std::vector<Index> mapped_files;
  /// By the bone's name in the entity.
  std::map<std::string_view, BoneOffset> offsets;

  /// Whether `play` or `seek` has outdated what the members below remember of past keys.
  bool jumped = true;
  /// The tags that the listeners have been told are on.
  std::span<const Index> announced_tags;
  /// For the defect `stepped_variables`: the last key that set each variable.
  std::vector<const LineKey*> stepped_values;
  /// For the defect `lost_keys`.
  KeyCursor mainline_cursor;
  std::vector<KeyCursor> line_cursors;

  std::uint64_t frame = 0;
  Sweep sweep;
  std::vector<Part> parts;
  std::map<GuestPlace, Guest> guests;
  /// While mixing: each object's ref in the lesser animation.
  std::vector<const Ref*> lesser_refs;
  /// Where they are read. Without an animation while it has no share.
  Moment lesser;
  /// Whether the latest step reached a sound key that does not trigger.
  bool met_silent_sound = false;

  std::vector<Bone> bones;
  std::vector<DrawItem> draw_list;
  std::vector<Sprite> sprites;
  /// The vertices of the sprites that come from an atlas.
  std::vector<std::array<double, 8>> quads;
  std::vector<Box> boxes;
  std::vector<ActionPoint> points;
  std::vector<Variable> variables;
  std::vector<Tag> tags;
  std::vector<Event> events;
  Listeners<Event> listeners;
  bool notifying = false;

  /// Null unless the part is a bone that the game has changed.
  [[nodiscard]] const BoneOffset* offset_of(const Part& part) const {
    if (offsets.empty() || part.kind != Kind::bone || part.nested) return nullptr;
    const auto found = offsets.find(part.name);
    if (found == offsets.end()) return nullptr;
    return found->second.mode == OffsetMode::none || found->second == BoneOffset{} ? nullptr : &found->second;
  }

  [[nodiscard]] Sampler sampler() const { return {*project, defects, mapped_files}; }
};

// The stages of a frame, in order.

/// Moves the playhead and the mix, and sets `sweep`.
void advance_clocks(State& state, double milliseconds);
/// Adds the events of the keys that the sweep crossed.
void collect_events(State& state);
/// Fills `parts`, and adds the events of sub-entities.
void pose_parts(State& state);
/// Fills the draw list, the bones, the boxes and the points.
void build_draw_list(State& state);
/// Fills `variables` and `tags`.
void read_metadata(State& state);

/// Adds the event of an event key or a sound key.
void add_cue(State& state, const Line& line, const LineKey& key, std::string_view name);
/// The key of a variable or tag line that holds at `time`, or nullptr.
const LineKey* key_in_force(const Animation& animation, const Line& line, double time);
Value value_of(const VariableDefinition& variable, const LineKey* key);
Matrix matrix_of(const Placement& placement);

}  // namespace rigproof::spriter
