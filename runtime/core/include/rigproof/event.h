#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

// What a rigproof::Instance tells its listeners. D, S and O mark what only DragonBones, Spriter or OpenBone
// has.
namespace rigproof {

enum class EventType : std::uint8_t {
  /// The animator's own. It has a `name`, and in D and O a `time` and user data.
  custom,
  /// An animation shows for the first time.
  start,
  /// It has ended a pass, or several in one step, and plays on.
  loop,
  /// It has ended its last pass, and holds that pose.
  complete,
  /// D, as are the next three.
  fade_in,
  fade_in_complete,
  fade_out,
  fade_out_complete,
  /// `name`, `sound`.
  sound,
  /// O: the sound's `voice` and `seconds`.
  stop_sound,
  /// O: the sound's `voice`, `volume` and `seconds`.
  fade_sound,
  /// O: `name` is the bus, and `value` a flag.
  mute,
  /// S: `name`, `value`.
  variable,
  /// S: `name`, and `value` is a flag.
  tag,
  /// O: `name`, `value`.
  input,
  /// O: `name` is the layer, and `strings` are the old state and the new.
  state,
  /// O: `name` is the script, and `strings` holds the text.
  script_log,
  /// O: `name` is the script; `strings` are the function, the message, and `exception`, `deadline` or
  /// `memory`.
  script_error,
};

/// The enumerator's name.
std::string_view name_of(EventType type);

/// An order for the game's audio engine. The library itself makes no sound.
struct Sound {
  /// S: a path, or empty if a character map removes it. O: the id of one of the document's audio files.
  std::string_view file;
  double volume = 1;
  /// S: from -1, left, to 1.
  double panning = 0;

  // The rest is O's.
  std::string_view bus;
  /// Such as `key:walk`, or empty if the game asked for it.
  std::string_view cause;
  /// This playing of it.
  std::uint64_t voice = 0;
  double rate = 1;
  /// Of the fade.
  double seconds = 0;
  bool loop = false;
};

using EventValue = std::variant<bool, double, std::string_view>;

/// The views last as long as the call to the listener.
struct Event {
  EventType type = EventType::custom;
  /// Empty for the events of playing, from `start` to `fade_out_complete`.
  std::string_view name;
  /// Set for the events of playing, and for a `custom` one that a key fired.
  std::string_view animation;
  /// D, O: of the key, in seconds.
  double time = 0;
  /// O: the track of a `start`, `loop` or `complete`.
  unsigned track = 0;

  /// D: tells a rig from those nested in it; see Instance::id.
  std::uint64_t source = 0;
  /// D, as are the next two.
  std::string_view rig;
  std::string_view bone;
  std::string_view slot;

  /// User data. No format makes sure that `ints` are whole.
  std::span<const double> ints;
  std::span<const double> floats;
  std::span<const std::string_view> strings;
  std::optional<EventValue> value;
  std::optional<Sound> sound;
};

}  // namespace rigproof
