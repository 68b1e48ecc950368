#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "play/playhead.h"
#include "play/sample.h"
#include "rigproof/spriter/instance.h"
#include "rigproof/support/pair.h"

namespace rigproof::spriter {

/// A sub-entity in one place of the tree, made when it is first shown.
struct Guest {
  /// `host/`, and the names of the entity's objects and lines with that before them.
  std::string prefix;
  std::vector<std::string> object_names;
  std::map<const Line*, std::string> line_names;
  /// What it last showed, and in which frame.
  Moment moment;
  std::uint64_t frame = 0;
};

/// Which guest (null for the instance's own entity), which of its objects, and which entity is shown there.
using GuestPlace = std::tuple<const Guest*, Index, Index>;

/// A bone or object of the current mainline key. What a sub-entity shows follows its host.
struct Part {
  /// Null for the instance's own entity.
  const Guest* guest = nullptr;
  const Ref* ref = nullptr;
  const Key* key = nullptr;
  /// The part that it hangs from: a bone, or the host of its sub-entity.
  Index parent = none;
  /// Its place among a frame's Worlds, unless it is a sprite.
  Index world = 0;
  /// A sprite's image after character maps. None if a map hides it.
  Index file = none;
  /// Bones are `Kind::bone`, whatever their timeline says.
  Kind kind = Kind::bone;
  /// Whether its Motion is still that of another key.
  bool has_new_key = true;
};

/// All that a frame reads of a part to pose it.
struct Motion {
  /// Null where it takes `sample_of`: for a curve, a mix, an offset or a pivot that moves.
  const Key* key = nullptr;
  /// Null where the key's pose is held.
  const Tween* tween = nullptr;
  /// Among the frame's Worlds.
  Index parent = 0;
  Index part = none;
};

/// A part that is not a sprite.
struct Joint {
  Motion motion;
  /// That of its bone, box or point. Null for the host of a sub-entity.
  Matrix* matrix = nullptr;
};

/// How far an image reaches from its pivot.
struct QuadBounds {
  Point least;
  Point most;
};

/// What is drawn of a sprite that an atlas has trimmed.
struct TrimmedQuad {
  QuadBounds kept;
  std::array<double, 8> vertices{};
};

/// A sprite that is shown.
struct Image {
  Motion motion;
  QuadBounds whole;
  TrimmedQuad* trimmed = nullptr;
};

/// A part's offset from its parent, not yet turned, and its scale, both under the parent's scale.
struct Scaled {
  Point offset;
  Point scale;
};

/// A joint in the rig's space, before the rig's placement. Only the stages of one frame need it. The first is
/// the rig's origin, and the others follow `State::joints`.
struct World {
  Scaled scaled;
  double angle;
  /// The origin, where an offset overrides the pose.
  Index parent;
  double alpha;
  /// -1 if it is a mirror, which reverses the way in which its children turn.
  double turn;
  /// Its axes of length 1 and its position, once the sines are known.
  Columns frame;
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
  /// Of the leading animation.
  Moment moment;
  std::vector<Part> parts;
  /// The moment for whose key `parts` and all that is made from them still hold. Without a key if they do
  /// not.
  Moment arranged;
  bool arranged_for_mix = false;
  std::map<GuestPlace, Guest> guests;
  /// While mixing: each object's ref in the lesser animation.
  std::vector<const Ref*> lesser_refs;
  /// Where they are read, and their share. Without an animation while that is 0.
  Moment lesser;
  double lesser_share = 0;
  /// Whether the latest step reached a sound key that does not trigger.
  bool met_silent_sound = false;

  std::vector<Bone> bones;
  std::vector<DrawItem> draw_list;
  std::vector<Sprite> sprites;
  std::vector<Image> images;
  std::vector<TrimmedQuad> quads;
  std::vector<Joint> joints;
  std::vector<Box> boxes;
  std::vector<ActionPoint> points;
  std::vector<Variable> variables;
  std::vector<Tag> tags;
  std::vector<Event> events;
  Listeners<Event> listeners;
  bool notifying = false;

  /// For the Scratch of an unusually large rig.
  std::vector<World> spilt_worlds;
  std::vector<Scaled> spilt_images;
  std::vector<double> spilt_angles;

  [[nodiscard]] const Moment& moment_of(const Part& part) const {
    return part.guest != nullptr ? part.guest->moment : moment;
  }
  [[nodiscard]] const Timeline& timeline_of(const Part& part) const {
    return moment_of(part).animation->timelines[part.ref->timeline];
  }
  [[nodiscard]] std::string_view name_of(const Part& part) const {
    return (part.guest != nullptr ? part.guest->object_names : entity->objects)[timeline_of(part).object];
  }
  /// Null unless the part is a bone that the game has changed.
  [[nodiscard]] const BoneOffset* offset_of(const Part& part) const {
    if (offsets.empty() || part.kind != Kind::bone || part.guest != nullptr) return nullptr;
    const auto found = offsets.find(name_of(part));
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
/// Finds the moments to show. Where the mainline key has changed, it fills `parts` anew and labels them. It
/// adds the events of sub-entities.
void arrange_parts(State& state);
/// Poses the parts, and fills in the rest.
void draw_parts(State& state);
/// Fills `variables` and `tags`.
void read_metadata(State& state);

/// Makes the joints and images, and gives the draw list, the bones, the boxes and the points their names and
/// textures.
void label_parts(State& state);
/// Gives the parts that have new keys their motions and pivots.
void key_parts(State& state);
/// Works out its bounds.
void measure_image(const State& state, Image& image, Point pivot);
/// What Phaser makes of the NaN that the defect `zero_span` gives it: x becomes 0, and y becomes x.
inline Point without_nan(Point pair) {
  const double x = std::isnan(pair.x) ? 0 : pair.x;
  return {x, std::isnan(pair.y) ? x : pair.y};
}
/// The part's timeline at its moment, with what is mixed in.
Sample sample_of(const State& state, const Part& part);
/// These two hand angles, scales and alphas down, and write each part's angle to `radians`.
void pose_joints(const State& state, World* worlds, double* radians);
void pose_images(State& state, const World* worlds, Scaled* images, double* radians);
/// Adds the event of an event key or a sound key.
void add_cue(State& state, const Line& line, const LineKey& key, std::string_view name);
/// The key of a variable or tag line that holds at `time`, or nullptr.
const LineKey* key_in_force(const Animation& animation, const Line& line, double time);
Value value_of(const VariableDefinition& variable, const LineKey* key);
Matrix matrix_of(const Placement& placement);

}  // namespace rigproof::spriter
