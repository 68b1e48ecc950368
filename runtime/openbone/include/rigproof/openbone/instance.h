#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "rigproof/bone_offset.h"
#include "rigproof/listeners.h"
#include "rigproof/openbone/asset.h"
#include "rigproof/openbone/bounds.h"
#include "rigproof/openbone/drawing.h"
#include "rigproof/openbone/notices.h"

namespace rigproof::openbone {

inline constexpr unsigned max_tracks = 256;
/// The longest step or seek.
inline constexpr double max_seconds = 3600;

/// What each script may use. Time is the thread's processor time, so a busy machine stops no script.
struct ScriptLimits {
  double call_seconds = 0.016;
  double load_seconds = 0.05;
  std::size_t memory_bytes = std::size_t{8} << 20;
};

struct Playback {
  /// Higher tracks are blended over lower ones.
  unsigned track = 0;
  bool loop = true;
  /// Seconds of cross-fade from what the track played before.
  double fade = 0;
  double speed = 1;
  double weight = 1;
  /// If not 0, it completes after this many passes, even if it loops.
  unsigned times = 0;
};

/// Where the rig stands. A negative scale mirrors it.
struct Placement {
  double x = 0;
  double y = 0;
  double scale_x = 1;
  double scale_y = 1;
  /// Degrees, anticlockwise.
  double angle = 0;
};

struct TrackState {
  std::string_view animation;
  /// Seconds played, through every loop.
  double time = 0;
  bool complete = false;
};

struct SlotState {
  std::optional<std::string_view> attachment;
  Color color;
  std::optional<Color> dark;
};

struct LayerState {
  std::string_view layer;
  /// `exit` once the layer has ended. Unset before it enters a state.
  std::optional<std::string_view> state;
};

enum class PointerAction : std::uint8_t { down, up, move };

struct Engine;

/// One playing copy of an asset, driven either by tracks or by a state machine. Space is y up.
///
/// Things are named by their id or their name. An unknown name, or a number that is not finite or beyond
/// 1e9, throws Error and changes nothing. Changes show in the pose after the next `advance`. One thread at a
/// time may use an instance; different instances need no lock.
class Instance {
 public:
  /// Starts in the setup pose, with no skin over the default one.
  explicit Instance(const Asset& asset, const ScriptLimits& limits = {});
  Instance(Instance&&) noexcept = default;
  Instance& operator=(Instance&&) noexcept = default;
  ~Instance() = default;

  /// Moves on by 0 to `max_seconds`, poses the rig, and then tells the listeners what happened.
  void advance(double seconds);

  /// Replaces the track's animation and its queue. Like `queue`, it ends a running state machine.
  void play(std::string_view animation, const Playback& playback = {});
  /// Plays after the animation before it: when that has run for `delay` seconds or, with 0, for one pass.
  void queue(std::string_view animation, const Playback& playback = {}, double delay = 0);
  /// Empties a track and stops its looping sounds.
  void stop(unsigned track);
  /// Empties every track, ends the state machine and stops every sound.
  void stop_all();
  /// Scales all time: that of tracks, fades, the state machine, physics and particles. Below 0, only the
  /// tracks go backwards.
  void set_speed(double speed);
  /// Holds all time, until `play` or `start_machine`.
  void set_paused(bool paused);
  /// These three throw if the track is empty.
  void set_speed(unsigned track, double speed);
  void set_paused(unsigned track, bool paused);
  void set_weight(unsigned track, double weight);
  /// Puts every track at `seconds` and poses the rig, with no events. Fades end, physics comes to rest and
  /// particles are replayed from 0, so a time always shows the same picture. Throws under a state machine,
  /// and where that replay would take too long.
  void seek(double seconds);
  [[nodiscard]] std::optional<TrackState> track(unsigned track) const;

  /// Does `stop_all` and hands the rig to a state machine: the first, if `name` is empty.
  void start_machine(std::string_view name = {});
  /// The value is converted to the input's type as JavaScript would. A trigger fires.
  void set_input(std::string_view name, const InputValue& value);
  /// The trigger stays fired through the next `advance`.
  void fire(std::string_view name);
  [[nodiscard]] InputValue input(std::string_view name) const;
  /// Queues a pointer event for the next `advance`. Without a state machine it does nothing.
  void pointer(PointerAction action, Point at);
  /// Forgets what scripts have set on bones and slots.
  void clear_overrides();
  /// Empty without a state machine.
  [[nodiscard]] std::span<const LayerState> states() const;

  /// An empty name leaves only the default skin.
  void set_skin(std::string_view skin);
  void set_placement(const Placement& placement);
  /// Shows from the next `advance` on, over animations and scripts, and lasts until it is set again.
  void set_offset(std::string_view bone, const BoneOffset& offset);
  [[nodiscard]] BoneOffset offset(std::string_view bone) const;
  /// Shows a template in place of the slot's own, or with nullopt its own again.
  void set_text(std::string_view slot, std::optional<std::string_view> text);
  /// Switches an emitter over what animations key, until a state machine starts or ends. On restarts it.
  void set_emitting(std::string_view slot, bool emitting);
  void emit_particles(std::string_view slot, unsigned count);
  /// Brings springs to rest, as after a teleport.
  void reset_physics();

  Voice play_sound(std::string_view sound, double volume = 1);
  /// These two ignore a voice that has ended. Without `fade`, the sound's own applies.
  void stop_sound(Voice voice, std::optional<double> fade = {});
  void fade_sound(Voice voice, double volume, double duration);
  /// An empty name is the master.
  void set_muted(std::string_view bus, bool muted);
  [[nodiscard]] bool muted(std::string_view bus) const;

  /// World matrices, in the order of Contents::bones.
  [[nodiscard]] std::span<const Matrix> bones() const;
  [[nodiscard]] const Matrix& bone(std::string_view name) const;
  /// The name of the bone's parent, if it has one.
  [[nodiscard]] std::optional<std::string_view> parent(std::string_view bone) const;
  /// `index` is into Contents::slots.
  [[nodiscard]] SlotState slot(std::size_t index) const;
  /// The world matrix of the point attachment that the slot shows, if it shows one.
  [[nodiscard]] std::optional<Matrix> point(std::string_view slot) const;
  /// Whether the point is in the area that the slot's pointer listeners use.
  [[nodiscard]] bool hit_test(std::string_view slot, Point at);
  /// Each is computed on first use after a change.
  [[nodiscard]] Drawing draw();
  [[nodiscard]] Bounds bounds();

  /// Listeners run when the call that caused a notice has done its work, so they may call anything here.
  ListenerId listen(std::function<void(const Notice&)> listener);
  /// Listens for one kind of notice: `on<Event>([](const Event& event) { ... })`.
  template <class Kind, class Listener>
  ListenerId on(Listener listener) {
    return listen([call = std::move(listener)](const Notice& notice) mutable {
      if (const auto* wanted = std::get_if<Kind>(&notice)) call(*wanted);
    });
  }
  void remove_listener(ListenerId id);

 private:
  friend struct Access;
  [[nodiscard]] Engine& engine() const;
  void finish_change();

  // Shared only with a delivery that is under way, so that a listener may destroy the instance.
  std::shared_ptr<Engine> engine_;
};

}  // namespace rigproof::openbone
