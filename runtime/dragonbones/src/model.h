#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "animation_model.h"
#include "rigproof/dragonbones/asset.h"
#include "rigproof/dragonbones/boxes.h"
#include "rigproof/dragonbones/defects.h"
#include "rigproof/draw_list.h"
#include "transform.h"

// What loading builds and playing only reads. Every index in it has been checked.
// A member called `flaws` lists the reference's defects that would change that thing, switched on or not.
namespace rigproof::dragonbones::model {

class Names {
 public:
  /// Says whether the name was new.
  bool add(const std::string& name, std::size_t index) {
    return indices_.try_emplace(name, static_cast<Index>(index)).second;
  }
  [[nodiscard]] Index find(std::string_view name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? none : found->second;
  }
  [[nodiscard]] std::size_t size() const { return indices_.size(); }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::unordered_map<std::string, Index, Hash, std::equal_to<>> indices_;
};

using Rect = Area;

/// Multipliers of alpha, red, green and blue, then their offsets from 0 to 255.
using Tint = std::array<double, 8>;

struct Page {
  std::string image;
  double width = 0;
  double height = 0;
  /// Units of the rig in one texel.
  double scale = 1;
};

struct Region {
  Index page = 0;
  Rect area;
  /// The untrimmed image, if `trimmed`.
  Rect frame;
  bool trimmed = false;
  bool rotated = false;
};

/// One bone's pull on a vertex, with the vertex in that bone's space.
struct Weight {
  Index bone = 0;
  float share = 0;
  float x = 0;
  float y = 0;
};

/// Up to four vertices that the same bones pull, in the same order. Fewer are made up with the first.
struct Cluster {
  static constexpr std::size_t room = 4;
  std::array<Index, room> vertices;
  /// Where each one's weights start.
  std::array<Index, room> weights;
  Index bone_count;
};

/// One bone's weights in a cluster.
struct Pull {
  /// As x, y pairs, and each share twice.
  std::array<double, Cluster::room * 2> points;
  std::array<double, Cluster::room * 2> shares;
  Index bone;
};

struct Geometry {
  /// Its place in the reference's storage. Deforms and paths know their geometry by this, even across files.
  Index offset = 0;
  std::vector<float> points;
  std::vector<float> uvs;
  std::vector<std::uint32_t> triangles;
  std::vector<Index> bones;
  /// For each vertex, where its weights end.
  std::vector<Index> weight_ends;
  std::vector<Weight> weights;
  /// The same, in the form that skinning is quickest to read. The pulls go by cluster.
  std::vector<Cluster> clusters;
  std::vector<Pull> pulls;
};

struct Box {
  BoxShape shape = BoxShape::rectangle;
  Rect bounds;
  std::vector<Point> corners;
};

struct Spline {
  bool closed = false;
  bool constant_speed = false;
  /// Up to the end of each curve.
  std::vector<double> lengths;
};

/// Something that a slot can show. The format calls it a display.
struct Attachment {
  enum class Kind : std::uint8_t { image, armature, mesh, box, path };
  Kind kind = Kind::image;
  std::string name;
  /// The region or the nested armature.
  std::string source;
  Matrix placement;
  Point pivot{0.5, 0.5};

  Index region = none;
  /// An image's corners in the space of `placement`.
  std::array<Point, 4> corners;
  std::vector<double> uvs;

  Index geometry = none;
  bool skinned = false;
  bool linked = false;
  bool deformable = false;
  /// Shared by the armature's attachments and slots of one name.
  Index namesake = 0;

  Index armature = none;
  /// What a nested armature plays when it appears. Unless `has_actions`, that is its default animation.
  std::vector<std::string> entry_animations;
  bool has_actions = false;

  Box box;
  Spline spline;
  Defects flaws;

  // Playing goes by these, not by the indices above, since a rig may wear what another file has.
  const Region* texture = nullptr;
  const Page* page = nullptr;
  const Geometry* shape = nullptr;
  /// Whose `shape` it has. Linked meshes share a geometry, but the reference tells them apart.
  const Attachment* shaper = nullptr;
  const Armature* guest = nullptr;
  bool has_box = false;
};

struct Skin {
  std::string name;
  /// For each slot that the skin dresses, its attachments by display index. An entry may be `none`.
  std::map<Index, std::vector<Index>> slots;
};

/// A grid of points that bends what hangs from it.
struct Surface {
  Index columns = 1;
  Index rows = 1;
  Index geometry = 0;
  /// The nearest ancestor that is a plain bone.
  Index anchor = none;
};

struct Bone {
  Transform setup;
  Index parent = none;
  Index surface = none;
  bool inherits_translation = true;
  bool inherits_rotation = true;
  bool inherits_scale = true;
  bool inherits_reflection = true;
  /// It inherits translation and rotation, from a bone that is no surface.
  bool plain = false;
  /// Only in a rig's own copy: the game has made `setup` its whole pose, in the rig's space.
  bool overridden = false;
  /// If an IK constraint may take its matrix apart, its number among the armature's such bones.
  Index memo = none;
  double length = 0;
  double alpha = 1;
  /// With that of its ancestors.
  double world_alpha = 1;
  /// Solved just before this bone, in order: indices into `iks`, then into `paths`.
  std::vector<Index> iks;
  std::vector<Index> paths;
  std::string name;
};

struct Slot {
  std::string name;
  Index bone = 0;
  int display = 0;
  Index z_order = 0;
  double z_index = 0;
  double alpha = 1;
  /// With that of its bones.
  double world_alpha = 1;
  Tint tint{1, 1, 1, 1, 0, 0, 0, 0};
  BlendMode blend = BlendMode::normal;
  Index namesake = 0;
};

struct Ik {
  std::string name;
  Index root = 0;
  /// The second bone, if the chain has two.
  Index tip = none;
  Index target = 0;
  bool bend_positive = true;
  double weight = 1;
};

struct PathConstraint {
  enum class Spacing : std::uint8_t { length, fixed, percent };
  enum class Turning : std::uint8_t { tangent, chain, chain_scale };
  std::string name;
  Index slot = 0;
  Index geometry = 0;
  std::vector<Index> bones;
  bool percent_position = true;
  Spacing spacing_mode = Spacing::length;
  Turning turning = Turning::tangent;
  double position = 0;
  double spacing = 0;
  double extra_degrees = 0;
  double turn_mix = 1;
  double move_mix = 1;
};

struct Action {
  enum class Kind : std::uint8_t { play, event, sound };
  Kind kind = Kind::play;
  std::string name;
  Index bone = none;
  Index slot = none;
  std::vector<double> ints;
  std::vector<double> floats;
  std::vector<std::string> strings;
};

/// A part of the solving of an armature: first its bones in order, then its constraints.
struct Wave {
  std::vector<Index> bones;
  /// None depends on another, so they are solved side by side.
  std::vector<Index> iks;
  Index path = none;
};

struct Armature {
  std::string name;
  double frame_rate = 24;
  const Model* model = nullptr;
  Rect bounds;
  std::optional<Rect> canvas;
  std::optional<std::uint32_t> background;
  std::string user_data;
  /// Each comes after its parent and after the targets of its IK constraints.
  std::vector<Bone> bones;
  /// Indices into `bones`, in the file's order.
  std::vector<Index> listed_bones;
  std::vector<Surface> surfaces;
  std::vector<Slot> slots;
  std::vector<Attachment> attachments;
  std::vector<Skin> skins;
  std::vector<Ik> iks;
  std::vector<PathConstraint> paths;
  std::vector<Wave> waves;
  Index memo_count = 0;
  /// In the default skin.
  Index display_count = 0;
  std::vector<Action> actions;
  std::vector<Animation> animations;
  Index default_skin = none;
  Index default_animation = none;
  Names bone_names;
  Names slot_names;
  Names skin_names;
  Names animation_names;
  Names namesakes;
};

struct Model {
  std::string file;
  std::string name;
  std::string version;
  bool binary = false;
  Defects defects;
  double scale = 1;
  std::vector<Armature> armatures;
  Names armature_names;
  std::vector<Geometry> geometries;
  std::vector<Page> pages;
  std::vector<Region> regions;
  Names region_names;
  std::vector<Key> keys;
  /// The reference keeps these as float32 or int16, and a float holds either exactly.
  std::vector<float> values;
  std::vector<std::string> warnings;
  std::vector<std::string> unread;

  [[nodiscard]] std::span<const Key> keys_of(const Track& track) const {
    return {keys.data() + track.first_key, track.key_count};
  }
  [[nodiscard]] const float* values_of(const Track& track, Index key) const {
    return values.data() + track.first_value + std::size_t{key} * track.width;
  }
};

/// How many numbers a deform of this attachment has.
inline Index deform_width(const Geometry& geometry, bool skinned) {
  return static_cast<Index>(skinned ? geometry.weights.size() * 2 : geometry.points.size());
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.push_back(thing.name);
  return names;
}

}  // namespace rigproof::dragonbones::model
