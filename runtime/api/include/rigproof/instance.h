#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rigproof/asset.h"
#include "rigproof/batches.h"
#include "rigproof/bone_offset.h"
#include "rigproof/draw_list.h"
#include "rigproof/event.h"
#include "rigproof/listeners.h"
#include "rigproof/playing.h"

namespace rigproof {

namespace binding {
class Instance;
}

/// One animated rig of any format. It keeps its asset alive. One thread at a time may use it; different
/// instances need no lock. See docs/library.md.
///
/// A call throws Error, and changes nothing, if it is given a name that the rig lacks or a number that is not
/// finite, or if the instance has been moved from. It throws Unsupported for what the format does not have.
/// Changes show after the next advance, and the views that it hands out last until it next changes.
class Instance {
 public:
  using Name = std::optional<std::string_view>;

  /// In its rest pose, with nothing playing. Without a name it is the asset's first rig. Spriter has no setup
  /// pose, so there the rest pose is the start of the first animation.
  explicit Instance(const Asset& asset, Name rig = {}, const InstanceOptions& options = {});
  explicit Instance(std::shared_ptr<binding::Instance> bound) : bound_(std::move(bound)) {}
  Instance(Instance&&) noexcept = default;
  Instance& operator=(Instance&&) noexcept = default;
  ~Instance() = default;

  /// Moves on by 0 or more seconds, poses the rig, then tells the listeners what happened. A step of 0 shows
  /// what other calls have changed. Once each animation has run, a frame allocates nothing.
  void advance(double seconds);

  /// A listener may destroy the instance, and make any call on it but `advance`.
  ListenerId listen(std::function<void(const Event&)> listener);
  void remove_listener(ListenerId id);

  /// Plays from the start, in place of everything else. `times` is as in FadeOptions.
  void play(std::string_view animation, std::optional<int> times = {});
  /// Cross-fades from what plays on that layer. If nothing plays at all, it starts at once. In DragonBones,
  /// as in its own player, the time of both animations stands still until the fade is over.
  void fade(std::string_view animation, double seconds, std::optional<int> times = {});
  void fade(std::string_view animation, const FadeOptions& options = {});

  // These steer an animation that is playing, and do nothing if it is not.

  /// Ends it, or without a name everything, with no `complete`. The bones return to the rest pose.
  void stop(Name animation = {});
  /// Holds its time. Without a name, all the rig's time stands still until `play` or `fade` starts something.
  /// The rig's pause and an animation's are lifted each by itself.
  void set_paused(bool paused, Name animation = {});
  /// Without a name it scales all the rig's time, for later animations too. Below 0 plays backwards.
  void set_speed(double factor, Name animation = {});
  /// Spriter plays one animation, so there it mixes this one in, with a share from 0 to 1.
  void set_weight(double weight, Name animation);
  /// Jumps to a time, counted from the start of the first pass, and fires no events on the way. Below 0
  /// counts back from that pass's end. At or past the end of the last pass, the next step forwards completes
  /// it. Without a name it is the latest one started. OpenBone seeks all its tracks together, so it refuses a
  /// name while another animation plays.
  void seek(double seconds, Name animation = {});
  /// Unset if it is not playing, or is fading out. Without a name it is the latest one started, or in
  /// OpenBone the one on the lowest track.
  [[nodiscard]] std::optional<Playback> playback(Name animation = {}) const;

  /// Everything that the instance hands out is placed, and `hit` takes placed points.
  void set_placement(const Placement& placement);
  /// Mirrors the rig in its own space, whatever its placement.
  void set_flip(bool x, bool y);
  /// Unset, it is the default skin. Spriter has character maps instead.
  void set_skin(Name skin);

  /// Turns, moves or scales one of this rig's own bones, whatever plays, until it is set again. `{}` undoes
  /// it. Spriter has no skew.
  void set_offset(std::string_view bone, const BoneOffset& offset);
  [[nodiscard]] BoneOffset offset(std::string_view bone) const;
  /// Unset for a bone that has none. In Spriter it changes with the keys, and the call throws as `bone` does.
  [[nodiscard]] Name parent(std::string_view bone) const;
  /// This rig's own, in the file's order, whether or not they show now. They last as long as the asset.
  /// Spriter's slots are its sprites, boxes, points and sub-entities.
  [[nodiscard]] std::vector<std::string_view> bone_names() const;
  [[nodiscard]] std::vector<std::string_view> slot_names() const;

  /// What to draw, back to front, nested rigs included.
  [[nodiscard]] DrawList draw_list() const;
  /// The same, ready for a GPU. Each call builds it anew, in place of the one before.
  [[nodiscard]] BatchList batches() const;
  /// The asset's textures. In DragonBones there follow those of each asset that has lent the rig something,
  /// and of the game's own attachments. An index stays valid, since the list only grows.
  [[nodiscard]] std::span<const TextureInfo> textures() const;
  /// Where that asset's textures start in `textures`. Unset if they are not there.
  [[nodiscard]] std::optional<std::size_t> first_texture(const Asset& asset) const;
  /// For an item of the draw list, as a Batch has it. Unlike a name, it tells two assets' textures apart.
  [[nodiscard]] std::int32_t texture_index(const DrawItem& item) const;

  /// Throws if no bone has that name at this moment: in Spriter, bones come and go with the keys.
  [[nodiscard]] Matrix bone(std::string_view name) const;
  /// In the file's order, nested rigs included. Names may repeat.
  [[nodiscard]] std::span<const Bone> bones() const;
  /// Spriter's action points and OpenBone's point attachments.
  [[nodiscard]] std::span<const Bone> points() const;
  [[nodiscard]] std::span<const Box> boxes() const;
  /// The name of the hindmost box that holds the point.
  [[nodiscard]] Name hit(Point point) const;
  /// Whether this slot shows a box that holds the point. In OpenBone an image or a shape counts too.
  [[nodiscard]] bool hits(std::string_view slot, Point point) const;

  /// DragonBones: a handle on the rig that the slot shows, if any. Its `advance`, lists, placement and events
  /// are the root's; its other calls have the nested rig's own names and space.
  [[nodiscard]] std::optional<Instance> nested(std::string_view slot) const;
  /// The `source` of this rig's own events.
  [[nodiscard]] std::uint64_t id() const;
  /// With the animations that it can play now.
  [[nodiscard]] const RigInfo& rig() const;
  [[nodiscard]] Asset asset() const;

  /// The format's own class, for what only that format has: `dragonbones::Rig`, `spriter::Instance` or
  /// `openbone::Instance`. Null if the rig is of another format. It lasts as long as this instance.
  template <class Own>
  [[nodiscard]] Own* as() {
    return static_cast<Own*>(own(&binding::type_tag<Own>));
  }
  template <class Own>
  [[nodiscard]] const Own* as() const {
    return static_cast<const Own*>(own(&binding::type_tag<Own>));
  }

 private:
  friend class CrowdAccess;
  [[nodiscard]] binding::Instance& bound() const;
  [[nodiscard]] void* own(const char* type) const;

  std::shared_ptr<binding::Instance> bound_;
};

}  // namespace rigproof
