#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rigproof/bone_offset.h"
#include "rigproof/draw_list.h"
#include "rigproof/listeners.h"
#include "rigproof/spriter/asset.h"
#include "rigproof/spriter/choices.h"
#include "rigproof/spriter/defects.h"
#include "rigproof/spriter/frame.h"

namespace rigproof::spriter {

struct State;

struct InstanceOptions {
  /// The first, if unset.
  std::optional<std::string_view> entity;
  Defects defects;
  /// A pass ends with the step that reaches its end. Otherwise, as in the reference, with the one that goes
  /// past.
  bool ends_on_reaching = false;
  Choices choices{};
};

/// Where the whole rig stands. It is scaled, then rotated, then moved. A negative scale flips it.
struct Placement {
  Point position;
  /// Degrees, clockwise.
  double angle = 0;
  Point scale{1, 1};
};

/// One playing entity. It starts at time 0 of its first animation, and keeps its asset alive.
///
/// Only `advance` changes what it shows, so the views that it hands out last until the next `advance`; a step
/// of 0 shows what other calls have changed. A call with an unknown name or a number that is not finite
/// throws Error and changes nothing. Instances share nothing mutable, so each may have its own thread.
class Instance {
 public:
  explicit Instance(const Asset& asset, const InstanceOptions& options = {});
  /// Any call on the instance that was moved from throws Error.
  Instance(Instance&&) noexcept = default;
  Instance& operator=(Instance&&) noexcept = default;

  /// Starts an animation at time 0. It finishes after `times` passes, or never for 0. Unset, the file
  /// decides.
  void play(std::string_view animation, std::optional<int> times = {});
  /// As `play`, but the pose changes over `seconds`, during which the earlier animation runs on in silence.
  void fade(std::string_view animation, double seconds, std::optional<int> times = {});
  /// Mixes in a second animation, at the same fraction of its length, until the next `play` or `fade`.
  /// `weight` is its share, from 0 to 1.
  void blend(std::string_view animation, double weight);
  /// Until the next `play` or `fade`, nothing plays, and it shows the start of its first animation.
  void stop();
  /// Jumps without the events of the keys before `seconds`, and undoes a finish.
  void seek(double seconds);
  /// Holds the time, or lets it run again, as `play` and `fade` also do.
  void set_paused(bool paused);
  /// 1 by default. Below 0 it plays backwards.
  void set_speed(double speed);
  void set_placement(const Placement& placement);
  /// For each of the entity's own bones of that name, in every animation. It applies after tweening and
  /// mixing, and leaves the alpha alone. Spriter has no skew, so any other than 0 throws Unsupported.
  void set_offset(std::string_view bone, const BoneOffset& offset);
  [[nodiscard]] BoneOffset offset(std::string_view bone) const;

  /// Of the maps that replace one file, the latest counts.
  void apply_character_map(std::string_view name);
  void remove_character_map(std::string_view name);
  void clear_character_maps();

  /// Moves on by 0 or more seconds, poses the rig, then calls the listeners. They may make any call but this.
  void advance(double seconds);

  [[nodiscard]] Listeners<Event>& listeners();
  /// What the latest `advance` told the listeners.
  [[nodiscard]] std::span<const Event> events() const;

  [[nodiscard]] DrawList draw_list() const;
  [[nodiscard]] std::span<const Sprite> sprites() const;
  /// Bones, boxes and points come and go with the animation's keys.
  [[nodiscard]] std::span<const Bone> bones() const;
  [[nodiscard]] std::span<const Box> boxes() const;
  [[nodiscard]] std::span<const ActionPoint> points() const;
  /// These two throw if no bone has that name at this moment.
  [[nodiscard]] Matrix bone(std::string_view name) const;
  [[nodiscard]] std::optional<std::string_view> parent(std::string_view bone) const;
  /// Whether the object shows as a box that holds the point.
  [[nodiscard]] bool hits(std::string_view object, Point point) const;
  /// Of the entity's own bones, and of its other objects, in any animation.
  [[nodiscard]] std::vector<std::string_view> bone_names() const;
  [[nodiscard]] std::vector<std::string_view> object_names() const;
  /// Every variable of the entity and of its objects.
  [[nodiscard]] std::span<const Variable> variables() const;
  /// The tags that are on.
  [[nodiscard]] std::span<const Tag> tags() const;
  [[nodiscard]] std::optional<Value> variable(std::string_view name, std::string_view object = {}) const;
  [[nodiscard]] bool has_tag(std::string_view name, std::string_view object = {}) const;

  /// Empty if the entity has none, or after `stop`.
  [[nodiscard]] std::string_view animation() const;
  /// Seconds into the current pass.
  [[nodiscard]] double time() const;
  [[nodiscard]] bool finished() const;
  [[nodiscard]] const Placement& placement() const;

 private:
  friend struct Access;
  [[nodiscard]] State& state() const;

  // Shared only with a running `advance`, so that a listener may destroy the instance.
  std::shared_ptr<State> state_;
};

}  // namespace rigproof::spriter
