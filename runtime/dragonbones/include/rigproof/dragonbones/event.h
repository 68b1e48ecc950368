#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rigproof::dragonbones {

enum class EventType : std::uint8_t {
  start,
  loop_complete,
  complete,
  fade_in,
  fade_in_complete,
  fade_out,
  fade_out_complete,
  frame,
  sound,
};

/// The format's own word: `loopComplete`, `frameEvent`.
std::string_view name_of(EventType type);

/// Tells a rig from those nested in it.
enum class RigId : std::uint64_t {};

/// The views last as long as the asset.
struct Event {
  EventType type = EventType::start;
  RigId source{};
  /// The name of the source's armature.
  std::string_view rig;
  std::string_view animation;

  // Only frame and sound events have the rest.
  std::string_view name;
  /// Of the key, in seconds from the animation's start.
  double time = 0;
  std::string_view bone;
  std::string_view slot;
  /// The user data. The format does not make sure that `ints` are whole.
  std::span<const double> ints;
  std::span<const double> floats;
  std::span<const std::string> strings;

  /// Whether the animation has played all its passes. `loop_complete` comes after the last pass too.
  bool completed = false;
};

}  // namespace rigproof::dragonbones
