#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "curve.h"
#include "rigproof/math.h"

// A loaded project. Every index is valid and every list of keys ascends in time. Unlike in the file, y points
// down, angles turn clockwise and pivots count from the top. Times are milliseconds.
namespace rigproof::spriter {

using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

/// A rectangle in fractions of a whole image.
struct Rectangle {
  double left = 0;
  double top = 0;
  double right = 1;
  double bottom = 1;

  friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

/// Where an image lies in an atlas's page, in pixels.
struct Region {
  Point corner;
  /// Upright, even if it is rotated.
  Point size;
  /// What the packer cut off at the left and at the top.
  Point trim;
  /// It lies a quarter turn clockwise in the page.
  bool rotated = false;
};

struct File {
  std::string name;
  bool is_sound = false;
  Point size;
  /// The entry itself says 0, so `size` is from elsewhere, or 0 too.
  bool lacks_size = false;
  Point pivot;
  bool states_pivot_y = false;
  /// The atlas that its folder names, if any.
  std::string atlas_name;
  /// The project itself says where it lies in an atlas, and this much of that could be read.
  bool states_region = false;
  std::optional<Region> region;

  /// The atlas's image, or `name` again.
  std::string texture;
  bool in_atlas = false;
  /// No atlas file has the image, so it lies in `region`.
  bool in_stated_region = false;
  /// Nothing states the size of its page.
  bool uvs_in_pixels = false;
  /// The part that the atlas kept, and its corners in the texture.
  Rectangle kept;
  /// Whether that is not the whole.
  bool is_trimmed = false;
  std::array<double, 8> uvs{0, 0, 1, 0, 1, 1, 0, 1};
};

/// Spriter has no skew: it hands these down to children one by one, not as a matrix.
struct Pose {
  double x = 0;
  double y = 0;
  double angle = 0;
  double scale_x = 1;
  double scale_y = 1;
  double alpha = 1;
};

/// The way from a key to the next, where it is linear.
struct Tween {
  Point position;
  Point scale;
  double angle = 0;
  double alpha = 0;
  /// Above 0.
  double duration = 0;
};

/// In place of a tween: the pose stays as it is, or only `Sampler` can tell it.
inline constexpr Index held = none - 1;
inline constexpr Index irregular = none;

enum class Kind : std::uint8_t { sprite, bone, box, point, entity, other };

struct Key {
  double time = 0;
  Curve curve;
  Pose pose;
  Point pivot;
  bool own_pivot_x = false;
  bool own_pivot_y = false;
  /// 1 turns anticlockwise to the next key, -1 clockwise, and 0 not at all.
  std::int8_t spin = 1;
  /// A sprite's image. For a box, the file that the defect `box_pivot` reads, or none.
  Index file = none;
  /// What a sub-entity shows, and at which fraction of its length.
  Index entity = none;
  Index animation = none;
  double progress = 0;
  /// Into `Animation::tweens`, without and with the defect `small_changes`.
  Index tween = irregular;
  Index coarse_tween = irregular;
};

struct Timeline {
  /// Into `Entity::objects`. It pairs the timelines of two animations.
  Index object = none;
  Kind kind = Kind::sprite;
  Point box_size;
  Point box_pivot;
  std::vector<Key> keys;
};

struct Ref {
  Index timeline = none;
  Index key = none;
  /// Into `MainlineKey::bones`.
  Index parent = none;
};

struct MainlineKey {
  double time = 0;
  Curve curve;
  /// Parents first.
  std::vector<Ref> bones;
  /// Back to front.
  std::vector<Ref> objects;
  /// Into `objects`, in the order in which the file lists them. Empty where that is the same.
  std::vector<Index> listed_order;
};

enum class LineKind : std::uint8_t { sound, event, variable, tag };

struct LineKey {
  double time = 0;
  Curve curve;
  /// A variable's value.
  double number = 0;
  std::string text;
  /// Into `Project::tags`, ascending.
  std::vector<Index> tags;
  Index sound = none;
  double volume = 1;
  double panning = 0;
  bool triggers = true;
};

/// Keys that do not pose anything. There is at least one.
struct Line {
  LineKind kind = LineKind::event;
  /// Of the event or sound, or of the object that has the variable or tags.
  std::string name;
  /// Into `Entity::variables`.
  Index variable = none;
  std::vector<LineKey> keys;
};

struct Animation {
  std::string name;
  double length = 0;
  bool loops = true;
  std::vector<MainlineKey> mainline;
  std::vector<Timeline> timelines;
  std::vector<Tween> tweens;
  /// The entity's own lines, in the order in which their events are dispatched.
  std::vector<Line> lines;
  /// The variables and tags of objects, which dispatch nothing.
  std::vector<Line> object_lines;
};

enum class VariableType : std::uint8_t { integer, real, text };

struct VariableDefinition {
  std::string object;
  std::string name;
  VariableType type = VariableType::real;
  double number = 0;
  std::string text;
};

struct CharacterMap {
  struct Swap {
    Index from = none;
    /// None hides the image.
    Index to = none;
  };
  std::string name;
  std::vector<Swap> swaps;
};

struct Entity {
  std::string name;
  /// The names of all its timelines. A name is here as often as one animation repeats it.
  std::vector<std::string> objects;
  /// The same names, each once: those that a mainline key has as a bone, and those that it has as an object.
  std::vector<std::string> bone_names;
  std::vector<std::string> object_names;
  std::vector<VariableDefinition> variables;
  std::vector<CharacterMap> character_maps;
  std::vector<Animation> animations;
};

struct Project {
  std::string source;
  std::vector<File> files;
  std::vector<std::string> tags;
  std::vector<std::string> atlas_names;
  std::vector<Entity> entities;
  std::vector<std::string> warnings;
  std::vector<std::string> unread;
  bool lacks_all_regions = false;
};

}  // namespace rigproof::spriter
