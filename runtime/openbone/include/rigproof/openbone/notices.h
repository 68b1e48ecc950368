#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

// What an instance tells its listeners. The views last as long as the call to the listener.
namespace rigproof::openbone {

using InputValue = std::variant<bool, double, std::string>;

/// Fired by an animation's key, a pointer listener or a script.
struct Event {
  std::string_view name;
  /// Empty unless a key fired it.
  std::string_view animation;
  /// The key's time within its animation; otherwise the seconds since the state machine started.
  double time = 0;
  double int_value = 0;
  double float_value = 0;
  std::string_view string_value;
};

/// One playing of a sound. An instance numbers them from 1.
enum class Voice : std::uint64_t {};

struct PlaySound {
  Voice voice{};
  /// Ids: of the sound, of its AudioFile and of its Bus.
  std::string_view sound;
  std::string_view file;
  std::string_view bus;
  double volume = 1;
  double rate = 1;
  bool loop = false;
  double fade_in = 0;
  /// `key:ANIMATION`, `event:NAME`, `state:NAME` or `listener:NAME`. Empty if the game asked for it.
  std::string_view source;
};

struct StopSound {
  Voice voice{};
  double fade = 0;
};

struct FadeSound {
  Voice voice{};
  double volume = 1;
  double duration = 0;
};

struct MuteBus {
  std::string_view bus;
  bool muted = false;
};

/// An order for the game's audio engine. The library itself makes no sound.
using AudioCommand = std::variant<PlaySound, StopSound, FadeSound, MuteBus>;

struct TrackChange {
  /// A looping animation completes once in each step that ends a pass.
  enum class Kind : std::uint8_t { start, complete };
  Kind kind = Kind::start;
  unsigned track = 0;
  std::string_view animation;
  /// Whether it has completed its last pass.
  bool last = false;
};

struct StateChange {
  std::string_view layer;
  /// Empty when the layer starts.
  std::string_view from;
  std::string_view to;
};

struct InputChange {
  std::string_view name;
  InputValue value;
};

struct ScriptLog {
  std::string_view script;
  std::string text;
};

/// One call into a script failed. The instance plays on, and goes on calling the script.
struct ScriptError {
  enum class Kind : std::uint8_t { exception, deadline, memory };
  Kind kind = Kind::exception;
  std::string_view script;
  /// Empty if the script failed to load.
  std::string_view function;
  /// A sentence that names the script, the function and the cause.
  std::string message;
};

using Notice =
    std::variant<Event, AudioCommand, TrackChange, StateChange, InputChange, ScriptLog, ScriptError>;

}  // namespace rigproof::openbone
