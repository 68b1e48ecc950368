#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigproof::dragonbones {

namespace play {
struct Node;
}

/// Which running animations make way for a new one.
enum class FadeOut : std::uint8_t {
  same_layer_and_group,
  same_layer,
  same_group,
  all,
  /// None, and if the animation already runs on that layer, it goes on and no new one starts.
  single,
};

/// How an animation starts. Times are in seconds.
struct FadeDef {
  /// Of the fade. Unset, the asset decides. A rig on which nothing runs starts at once.
  std::optional<double> duration;
  /// Passes; 0 loops for ever. Unset, the asset decides.
  std::optional<int> times;
  /// A higher layer takes its share of the weight first. Animations on one layer add up.
  int layer = 0;
  std::string group;
  FadeOut others = FadeOut::same_layer_and_group;
  /// Negative plays backwards. Unset, the asset decides.
  std::optional<double> speed;
  double weight = 1;
  /// Adds to lower layers without taking weight from them.
  bool additive = false;
  /// The bones that it moves, with their slots; children are not implied. Empty means all.
  std::vector<std::string> mask;
  double start = 0;
  /// Fades out over this long once it completes.
  std::optional<double> auto_fade_out;
  /// Whether it sets displays and colours.
  bool display_control = true;
  /// Whether what it does not animate returns to the setup pose.
  bool reset_to_pose = true;
  /// Above 0, a pass is only the interval of this length from `start`, cut off at the animation's end.
  double length = 0;
};

/// A place in an animation.
struct Position {
  enum class Unit : std::uint8_t { seconds, frames, progress };
  double value = 0;
  /// Progress runs from 0 to 1.
  Unit unit = Unit::seconds;
};

enum class FadeState : std::uint8_t { in, none, out };

/// One run of an animation on a rig. Once that has faded out, or the rig is gone, the handle is false, its
/// commands do nothing and its numbers are 0. A command throws Error if given a number that is not finite.
class Playback {
 public:
  Playback() = default;

  explicit operator bool() const;
  /// Lasts as long as the asset.
  [[nodiscard]] std::string_view animation() const;
  /// Seconds into the current pass.
  [[nodiscard]] double time() const;
  /// Whether it has played all its passes.
  [[nodiscard]] bool completed() const;
  [[nodiscard]] bool fading_out() const;
  [[nodiscard]] FadeState fade_state() const;
  /// Neither stopped nor completed.
  [[nodiscard]] bool playing() const;
  /// Seconds of the animation in one pass.
  [[nodiscard]] double total_time() const;
  [[nodiscard]] int passes_done() const;
  [[nodiscard]] int layer() const;

  /// Holds the playhead. The pose stays.
  void stop() const;
  void resume() const;
  /// Takes effect with the next advance. Events in between do not fire.
  void seek(double seconds) const;
  void set_speed(double factor) const;
  void set_weight(double weight) const;
  /// Steers a 1D blend node.
  void set_parameter(double x) const;
  /// `pause` holds the playhead meanwhile.
  void fade_out(double seconds, bool pause = true) const;
  /// 0 loops for ever. It does not revive a run that has completed.
  void set_times(int times) const;
  /// Unset, it does not fade out when it completes.
  void set_auto_fade_out(std::optional<double> seconds) const;

  // These change `FadeDef::mask`, and throw on a bone that the rig lacks. A bone that leaves the mask keeps
  // its pose until something else moves it.
  void add_to_mask(std::string_view bone, bool with_children = true) const;
  /// With children, an empty mask becomes all the other bones.
  void remove_from_mask(std::string_view bone, bool with_children = true) const;
  void clear_mask() const;

 private:
  friend class Rig;
  friend struct Access;
  Playback(std::weak_ptr<play::Node> node, std::uint64_t serial) : node_(std::move(node)), serial_(serial) {}

  std::weak_ptr<play::Node> node_;
  std::uint64_t serial_ = 0;
};

}  // namespace rigproof::dragonbones
