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
};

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

 private:
  friend class Rig;
  Playback(std::weak_ptr<play::Node> node, std::uint64_t serial) : node_(std::move(node)), serial_(serial) {}

  std::weak_ptr<play::Node> node_;
  std::uint64_t serial_ = 0;
};

}  // namespace rigproof::dragonbones
