#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "rigproof/error.h"
#include "rigproof/math.h"

// What the calls of a rigproof::Instance take and give.
namespace rigproof {

/// The format, or this build of the library, has no such thing.
class Unsupported : public Error {
 public:
  using Error::Error;
};

/// Whose rules hold where the formats' own players disagree. docs/library.md lists the differences.
enum class Conventions : std::uint8_t {
  /// A call means the same in every format.
  common,
  /// Those of the format's own player, for a comparison with it.
  format,
};

struct InstanceOptions {
  Conventions conventions = Conventions::common;
  /// What each of an OpenBone document's scripts may use. Time is the thread's processor time.
  double script_call_seconds = 0.016;
  double script_load_seconds = 0.05;
  std::size_t script_memory_bytes = std::size_t{8} << 20;
};

struct FadeOptions {
  /// Of the fade. Unset, a DragonBones asset decides, and the others take 0.
  std::optional<double> seconds;
  /// Passes; 0 loops for ever. Unset, the asset decides; an OpenBone document does not say, and loops.
  std::optional<int> times;

  // Spriter has none of the rest.
  /// A higher one is blended over the lower. OpenBone calls it a track.
  int layer = 0;
  /// Unset, the asset decides.
  std::optional<double> speed;
  double weight = 1;
};

/// Where the whole rig stands. It is scaled, then turned, then moved.
struct Placement {
  Point position;
  /// Degrees from the x axis towards the y axis: clockwise where y points down.
  double angle = 0;
  /// A negative one mirrors the rig.
  Point scale{1, 1};
};

struct Playback {
  std::string_view animation;
  /// Seconds into the current pass.
  double time = 0;
  /// Whether it has played all its passes.
  bool finished = false;
};

struct Bone {
  /// `slot/bone` inside a nested rig.
  std::string_view name;
  Matrix world;
  bool nested = false;
};

enum class BoxShape : std::uint8_t { rectangle, ellipse, polygon };

/// A bounding box.
struct Box {
  /// The slot or object.
  std::string_view name;
  /// Only OpenBone names it.
  std::string_view attachment;
  BoxShape shape = BoxShape::polygon;
  /// x, y pairs: a polygon's points, or the corners of the bounds from the top left.
  std::span<const double> vertices;
};

namespace binding {
/// Its address stands for the type, since a game may be built without RTTI.
template <class Type>
inline char type_tag = 0;
}  // namespace binding

}  // namespace rigproof
